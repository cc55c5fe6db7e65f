#include <algorithm>
#include <memory>

#include <bifovea/background.hpp>
#include <bifovea/bench/subject.hpp>
#include <bifovea/internal/stopwatch.hpp>
#include <bifovea/internal/text.hpp>
#include <bifovea/stereo.hpp>

#include <bifovea/bench/motion_clip.hpp>
#include <bifovea/bench/stereo_workloads.hpp>
#include "workloads/face_cascade.hpp"
#include "workloads/face_scene.hpp"

namespace bifovea::tuner {
namespace {

using bench::image_checksum;

template <class Pixel>
Image<Pixel> on_device(Queue& queue, const HostImage<Pixel>& pixels) {
  Image<Pixel> image(queue.device(), pixels.size());
  queue.upload(pixels, image);
  return image;
}

/// Fresh device memory may still hold what the last candidate wrote there.
template <class Pixel>
Image<Pixel> blank(Queue& queue, Size size) {
  return on_device(queue, HostImage<Pixel>(size, Pixel{77}));
}

std::function<double()> timed(Queue& queue, std::function<void()> enqueue) {
  return [&queue, enqueue = std::move(enqueue)] {
    const detail::Stopwatch watch;
    enqueue();
    queue.finish();
    return watch.milliseconds();
  };
}

template <class Matcher, class Disparity, class Parameters>
Builder matching(Size size, int disparities, const Parameters& parameters, Size output) {
  return [=, pair = bench::render_stereo_scene(size, disparities)](Queue& queue) -> Entrant {
    const auto matcher = std::make_shared<Matcher>(queue.device(), size, parameters);
    const auto disparity = blank<Disparity>(queue, output);
    const auto run = timed(queue, [=, &queue, left = on_device(queue, pair.left),
                                   right = on_device(queue, pair.right)] {
      matcher->run(queue, left, right, disparity);
    });
    const auto checksum = [=, &queue] {
      run();
      return image_checksum(queue.download(disparity));
    };
    return {checksum, run};
  };
}

Subject block_matching(const char* name, Size size, Size other_size, int disparities) {
  const BlockMatchParameters parameters{.disparities = disparities,
                                        .block = bench::benchmark_block};
  return {name, size, {disparities + 149, 47}, other_size, [=](Size at) {
            return matching<BlockMatcher, std::int16_t>(at, disparities, parameters, at);
          }};
}

Subject semi_global_matching(const char* name, Size size, Size other_size, int disparities) {
  const SemiGlobalParameters parameters{.disparities = disparities};
  return {name, size, {disparities + 45, 37}, other_size, [=](Size at) {
            return matching<SemiGlobalMatcher, std::int16_t>(at, disparities, parameters, at);
          }};
}

Builder tile_matching(Size size) {
  constexpr int side = bench::benchmark_block;
  constexpr int disparities = bench::benchmark_tile_disparities;
  return matching<TileMatcher, std::uint16_t>(size, disparities,
                                              TileMatchParameters{{side, side}, disparities},
                                              {size.width / side, size.height / side});
}

/// The rate is that of a model which has seen its whole history, so each frame costs the same.
Builder mixture(Size size) {
  constexpr int frames = 6;
  std::vector<HostImage<Rgb>> clip;
  for (int number = 0; number < frames; ++number) {
    bench::scale_into(bench::render_clip_frame(number), clip.emplace_back(size));
  }
  return [size, clip](Queue& queue) -> Entrant {
    const auto model = std::make_shared<BackgroundModel>(queue.device(), FrameFormat{size},
                                                         Mog2Parameters{.learning_rate = 0.002});
    const auto mask = blank<std::uint8_t>(queue, size);
    std::vector<Image<Rgb>> images;
    images.reserve(clip.size());
    for (const auto& frame : clip) images.push_back(on_device(queue, frame));
    const auto run = timed(
        queue, [=, &queue] { model->run(queue, images[model->frames_seen() % frames], mask); });
    const auto checksum = [=, &queue] {
      model->reset();
      std::string sums;
      for (int number = 0; number < frames; ++number) {
        run();
        sums += image_checksum(queue.download(mask));
      }
      return sums + detail::checksum(model->save(queue));
    };
    return {checksum, run};
  };
}

/// Ungrouped, so that every window that passes counts toward the checksum.
Builder scanning(Size size) {
  return [cascade = faces::make_cascade(bench::drawn_face_cascade(bench::Classifiers::haar_stumps)),
          pixels = bench::render_face_scene(size).photo](Queue& queue) -> Entrant {
    const auto find = [&queue, photo = on_device(queue, pixels),
                       detector = std::make_shared<FaceDetector>(queue.device(), cascade,
                                                                 FaceParameters{.neighbors = 0})] {
      return detector->run(queue, photo);
    };
    return {[find] { return bench::faces_checksum(find()); }, timed(queue, find)};
  };
}

std::vector<Subject> all_subjects() {
  constexpr Size vga{640, 480};
  constexpr Size hd{1280, 720};
  return {block_matching("bm-few", vga, hd, 64),
          block_matching("bm-many", bench::aloe.size, vga, 256),
          semi_global_matching("sgm-few", vga, hd, 64),
          semi_global_matching("sgm-many", {960, 540}, bench::aloe.size, 256),
          {"tile", bench::aloe.size, {397, 47}, vga, tile_matching},
          {"mog2", hd, {333, 37}, {1920, 1080}, mixture},
          {"cascade", {800, 600}, {211, 157}, {1280, 1024}, scanning}};
}

}  // namespace

std::vector<Subject> select_subjects(const std::vector<std::string>& parts) {
  std::vector<Subject> subjects = all_subjects();
  std::string names;
  for (const Subject& subject : subjects) names += ' ' + subject.name;
  for (const std::string& part : parts) {
    if (std::ranges::none_of(
            subjects, [&](const Subject& one) { return detail::contains(one.name, part); })) {
      throw ParameterError(detail::concat("no kernel is named \"", part, "\"; there are:", names));
    }
  }
  std::erase_if(subjects, [&](const Subject& subject) {
    return !parts.empty() && std::ranges::none_of(parts, [&](const std::string& part) {
      return detail::contains(subject.name, part);
    });
  });
  return subjects;
}

}  // namespace bifovea::tuner
