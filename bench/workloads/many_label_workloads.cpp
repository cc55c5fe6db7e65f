// The energies of the Middlebury MRF benchmark (Szeliski and others, 2008).
#include <bifovea/bench/catalogue.hpp>
#include <bifovea/bench/cut_scene.hpp>
#include <bifovea/internal/samples.hpp>
#include <bifovea/many_labels.hpp>

#include "arrays_job.hpp"

namespace bifovea::bench {
namespace {

constexpr Size tsukuba_size{384, 288};
constexpr Size penguin_size{122, 179};
constexpr Size pano_size{1071, 480};
constexpr int pano_pictures = 7;

int level_of(const HostImage<Rgb>& photo, int x, int y, int channel) {
  const Rgb pixel =
      photo(std::clamp(x, 0, photo.size().width - 1), std::min(y, photo.size().height - 1));
  return channel == 0 ? pixel.red : channel == 1 ? pixel.green : pixel.blue;
}

/// How far a level lies from those within half a pixel of a place (Birchfield and Tomasi, 1998).
int distance_from_range(int level, const HostImage<Rgb>& photo, int x, int y, int channel) {
  const auto halfway = [&](int step) {
    return (level_of(photo, x, y, channel) + level_of(photo, x + step, y, channel)) / 2;
  };
  const auto [least, most] = std::minmax({halfway(-1), halfway(0), halfway(1)});
  return std::max({0, level - most, least - level});
}

/// The arrays are the costs, the table, and perhaps the two weights.
Job labels_job(HostArrays arrays) {
  const ArrayShape costs = arrays[0].shape();
  return arrays_job(std::move(arrays), {costs.pixel, costs.size}, [=](const Device& device) {
    return solving_with(LabelMinimiser(device, costs.size, costs.depth),
                        [](LabelMinimiser& minimiser, Queue& queue,
                           const std::vector<DeviceArray>& inputs, const DeviceArray& labels) {
                          LabelEnergy energy{inputs[0], inputs[1].image<std::int32_t>()};
                          if (inputs.size() > 2) energy.right = inputs[2].image<std::int32_t>();
                          if (inputs.size() > 2) energy.down = inputs[3].image<std::int32_t>();
                          minimiser.run(queue, energy, labels.image<std::int32_t>());
                        });
  });
}

Job stereo_labels_job(const HostImage<Rgb>& left, const HostImage<Rgb>& right, int labels) {
  const auto cost = [&](int x, int y, int disparity) {
    if (x < disparity) return 765;
    int sum = 0;
    for (int c = 0; c < 3; ++c) {
      sum += std::min(distance_from_range(level_of(left, x, y, c), right, x - disparity, y, c),
                      distance_from_range(level_of(right, x - disparity, y, c), left, x, y, c));
    }
    return sum;
  };
  const auto weights = [&](int across, int down) {
    return volume_of<std::int32_t>(left.size(), 1, [&](int x, int y, int) {
      int sum = 0;
      for (int c = 0; c < 3; ++c) {
        const int step = level_of(left, x, y, c) - level_of(left, x + across, y + down, c);
        sum += step * step;
      }
      return sum < 3 * 8 * 8 ? 2 : 1;
    });
  };
  return labels_job(
      {volume_of<std::int32_t>(left.size(), labels, cost),
       volume_of<std::int32_t>({labels, labels}, 1,
                               [](int a, int b, int) { return 20 * std::min(std::abs(a - b), 2); }),
       weights(1, 0), weights(0, 1)});
}

/// The object lies three pixels nearer than its background.
Job rendered_stereo_labels_job(Size size, int labels) {
  const CutScene scene = render_cut_scene(size, 0);
  HostImage<Rgb> left(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x)
      left(x, y) = scene.photo(std::max(x - (scene.truth(x, y) != 0 ? 4 : 1), 0), y);
  }
  return stereo_labels_job(left, scene.photo, labels);
}

Job tsukuba_job(const DataFolder& data) {
  if (!data) return rendered_stereo_labels_job(tsukuba_size, 16);
  return stereo_labels_job(data->picture(data->read_colour, "mrf/tsukuba/left.png", tsukuba_size),
                           data->picture(data->read_colour, "mrf/tsukuba/right.png", tsukuba_size),
                           16);
}

Job penguin_job(const DataFolder& data) {
  HostImage<std::uint8_t> noisy(penguin_size);
  HostImage<std::uint8_t> known(penguin_size, 255);
  if (data) {
    noisy = data->picture(data->read_grey, "mrf/penguin/input.png", penguin_size);
    known = data->picture(data->read_grey, "mrf/penguin/mask.png", penguin_size);
  } else {
    noisy = volume_of<std::uint8_t>(penguin_size, 1, [](int x, int y, int) {
              return (3 * samples::smooth_noise(x, y, 24, 0) + samples::lattice_value(x, y, 1)) / 4;
            }).image<std::uint8_t>();
  }
  return labels_job({volume_of<std::int32_t>(penguin_size, 256,
                                             [&](int x, int y, int label) {
                                               return known(x, y) == 0 ? 0
                                                                       : (noisy(x, y) - label) *
                                                                             (noisy(x, y) - label);
                                             }),
                     volume_of<std::int32_t>({256, 256}, 1, [](int a, int b, int) {
                       return 25 * std::min((a - b) * (a - b), 200);
                     })});
}

/// Each is absent where it is black.
Job seams_job(const std::vector<HostImage<Rgb>>& photos) {
  const Size size = photos[0].size();
  HostArrays arrays;
  for (const HostImage<Rgb>& photo : photos) {
    arrays.emplace_back(photo);
    arrays.push_back(
        volume_of<std::uint8_t>(size, 1, [&](int x, int y, int) { return photo(x, y) != Rgb{}; }));
  }
  return arrays_job(
      std::move(arrays), {{ElementType::i32}, size},
      [size, count = static_cast<int>(photos.size())](const Device& device) {
        return solving_with(
            SeamFinder(device, size, count),
            [](SeamFinder& finder, Queue& queue, const std::vector<DeviceArray>& inputs,
               const DeviceArray& labels) {
              std::vector<AlignedPicture> pictures;
              for (std::size_t i = 0; i < inputs.size(); i += 2)
                pictures.push_back({inputs[i].image<Rgb>(), inputs[i + 1].image<std::uint8_t>()});
              finder.run(queue, pictures, labels.image<std::int32_t>());
            });
      });
}

/// Strips that overlap by half, each a little out of line with the last.
Job rendered_seams_job(Size size, int count) {
  const HostImage<Rgb> scene = render_cut_scene(size, 0).photo;
  std::vector<HostImage<Rgb>> photos(count, HostImage<Rgb>(size));
  for (int i = 0; i < count; ++i) {
    for (int y = 0; y < size.height; ++y) {
      for (int x = i * size.width / (count + 1); x < (i + 2) * size.width / (count + 1); ++x)
        photos[i](x, y) = scene(x, std::max(y - i % 2, 0));
    }
  }
  return seams_job(photos);
}

std::vector<std::string> pano_files() {
  std::vector<std::string> files(pano_pictures);
  for (int i = 0; i < pano_pictures; ++i) files[i] = detail::concat("mrf/pano/", i, ".png");
  return files;
}

Job pano_job(const DataFolder& data) {
  if (!data) return rendered_seams_job(pano_size, pano_pictures);
  std::vector<HostImage<Rgb>> photos;
  for (const std::string& file : pano_files())
    photos.push_back(data->picture(data->read_colour, file, pano_size));
  return seams_job(photos);
}

Workload with_labels(Workload workload, int labels) {
  workload.work *= labels;
  workload.frame_bytes = workload.size.area() * (labels + 1) * sizeof(std::int32_t);
  return workload;
}

}  // namespace

std::vector<Algorithm> many_label_algorithms() {
  constexpr int few_labels = 6;
  constexpr int few_pictures = 3;
  return {{"mrf",
           0,
           small_size,
           [](Size size) {
             return with_labels(rendered([](Size own) {
                                  return rendered_stereo_labels_job(own, few_labels);
                                })(size),
                                few_labels);
           },
           {with_labels({"mrf-tsukuba",
                         tsukuba_size,
                         {"mrf/tsukuba/left.png", "mrf/tsukuba/right.png"},
                         tsukuba_job},
                        16),
            with_labels({"mrf-penguin",
                         penguin_size,
                         {"mrf/penguin/input.png", "mrf/penguin/mask.png"},
                         penguin_job},
                        256)}},
          {"seams",
           0,
           small_size,
           [](Size size) {
             return with_labels(
                 rendered([](Size own) { return rendered_seams_job(own, few_pictures); })(size),
                 few_pictures);
           },
           {with_labels({"mrf-pano", pano_size, pano_files(), pano_job}, pano_pictures)}}};
}

}  // namespace bifovea::bench
