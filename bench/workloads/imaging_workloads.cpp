// The two primitives whose classes do more in one run than their operations, and the conversion
// of a decoded frame.
#include <bifovea/bench/catalogue.hpp>
#include <bifovea/internal/frame_conversion.hpp>
#include <bifovea/internal/samples.hpp>
#include <bifovea/reference/faces.hpp>
#include <bifovea/reference/imaging.hpp>
#include <bifovea/reference/smoothing.hpp>
#include <bifovea/smoothing.hpp>

#include "face_scene.hpp"
#include "image_job.hpp"

namespace bifovea::bench {
namespace {

using reference::Grey;

constexpr int pyramid_levels = 4;

/// All three tables. The checksum is of the tilted one, which is made from the sums.
struct Tables {
  Tables(const Device& device, Size size)
      : integrator(device, size),
        sums(device, integrator.table_size()),
        squares(device, integrator.table_size()) {}

  void run(Queue& queue, const Image<std::uint8_t>& image, const Image<std::uint32_t>& tilted) {
    integrator.sums(queue, image, sums);
    integrator.squares(queue, image, squares);
    integrator.tilted(queue, sums, tilted);
  }
  void run(Queue& queue, HostView<const std::uint8_t> image) { integrator.run(queue, image); }

  Integrator integrator;
  Image<std::uint32_t> sums;
  Image<std::uint64_t> squares;
};

Job integral_job(Size size) {
  return image_job<std::uint32_t>(
      {size.width + 1, size.height + 1}, [=](const Device& device) { return Tables(device, size); },
      [](const Grey& image) { return reference::integrate(image).tilted; },
      render_backdrop(size, 0));
}

/// Its output is the last level, on which all the others bear.
struct Pyramid {
  void run(Queue& queue, const Image<std::uint8_t>& image, const Image<float>& last) const {
    levels.run(queue, image);
    queue.copy(levels.level(pyramid_levels - 1), last);
  }

  GaussianPyramid levels;
};

Job pyramid_job(Size size) {
  constexpr int reduction = 1 << (pyramid_levels - 1);
  return image_job<float>(
      {detail::divide_up(size.width, reduction), detail::divide_up(size.height, reduction)},
      [=](const Device& device) {
        return Pyramid{{device, size, pyramid_levels}};
      },
      [](const Grey& image) {
        reference::Field level = reference::field_of(image);
        for (int i = 1; i < pyramid_levels; ++i) level = reference::reduce(level, false);
        return level;
      },
      render_backdrop(size, 0));
}

/// NV12, as a hardware decoder leaves it.
Job video_frame_job(Size size) {
  const imaging::StoredFormat format{size, imaging::Colours::bt709, false, 8, 0, 8, 1, 2, 1, 1};
  struct Runner {
    void run(Queue& queue, const Image<std::uint8_t>& luma, const Image<std::uint8_t>& chroma,
             const Image<Rgb>& colours) const {
      const Size pairs = chroma.size();
      const auto reds = chroma.view({1, 0, pairs.width - 1, pairs.height});
      queue.copy(converter.run(queue, {luma.region(), chroma.region(), reds.region()}), colours);
    }

    imaging::FrameConverter converter;
  };
  const auto on_host = [=](const Grey& luma, const Grey& chroma) {
    const detail::HostRegion blues = detail::host_region(chroma.view());
    HostImage<Rgb> colours(size);
    imaging::convert_on_host(
        format, {detail::host_region(luma.view()), blues, {blues.data + 1, blues.pitch, 0, 0}},
        size, colours.data());
    return colours;
  };
  return image_job<Rgb>(
      size,
      [=](const Device& device) {
        return Runner{{device, format, size}};
      },
      on_host, render_backdrop(size, 0),
      render_backdrop({detail::round_up(size.width, 2), detail::divide_up(size.height, 2)}, 1));
}

}  // namespace

std::vector<Algorithm> imaging_algorithms() {
  return {{"integral", 17, two_sizes, rendered(integral_job)},
          {"pyramid", 5, two_sizes, rendered(pyramid_job)},
          {"video-frame", 4, {}, rendered(video_frame_job)}};
}

}  // namespace bifovea::bench
