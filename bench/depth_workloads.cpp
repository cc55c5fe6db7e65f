// The steps before and after a stereo matcher.
#include <bifovea/bench/catalogue.hpp>
#include <bifovea/reference/depth.hpp>
#include <bifovea/reference/semi_global.hpp>

#include "face_scene.hpp"
#include "image_job.hpp"
#include "noise.hpp"

namespace bifovea::bench {
namespace {

using reference::Disparities;
using reference::Grey;

constexpr std::int16_t invalid = -disparity_scale;

/// Hills of up to 64 pixels, with holes.
Disparities holed_disparities(Size size) {
  return painted(size, [](int x, int y) {
    return static_cast<std::int16_t>(texture(x, y, 1) > 150 ? invalid
                                                            : 4 * smooth_noise(x, y, 48, 2));
  });
}

/// A barrel, in whole 64ths of a pixel, which floats hold exactly.
HostImage<MapPoint> lens_map(Size size) {
  return painted(size, [=](int x, int y) {
    const std::int64_t across = x - size.width / 2;
    const std::int64_t down = y - size.height / 2;
    const auto bent = [&](int place, std::int64_t offset) {
      const std::int64_t shift =
          16 * offset * (across * across + down * down) / size.width / size.width;
      return static_cast<float>(64 * place + shift) / 64;
    };
    return MapPoint{bent(x, across), bent(y, down)};
  });
}

Job remap_job(Size size) {
  return image_job<std::uint8_t>(
      size,
      [=](const Device& device) {
        return Remapper(device, {size, 1});
      },
      [](const Grey& image, const HostImage<MapPoint>& map) {
        return reference::remap(image, map);
      },
      render_backdrop(size, 0), lens_map(size));
}

struct FilledCopy {
  void run(Queue& queue, const Image<std::int16_t>& holed, const Image<std::int16_t>& filled) {
    queue.copy(holed, filled);
    filler.run(queue, filled);
  }
  void run(Queue& queue, HostView<const std::int16_t> holed) { filler.run(queue, holed); }

  DisparityFiller filler;
};

Job fill_job(Size size) {
  return image_job<std::int16_t>(
      size,
      [=](const Device& device) {
        return FilledCopy{{device, size, invalid}};
      },
      [](const Disparities& holed) { return reference::fill_disparities(holed, invalid); },
      holed_disparities(size));
}

Job depth_job(Size size) {
  static constexpr DepthGeometry geometry{.focal_x = 700, .focal_y = 700, .baseline = 0.12};
  static constexpr float farthest = 50;
  return image_job<float>(
      size,
      [](const Device& device) { return DepthConverter(device, geometry, invalid, farthest); },
      [](const Disparities& found) {
        return reference::metres(found, geometry, invalid, farthest);
      },
      holed_disparities(size));
}

}  // namespace

std::vector<Algorithm> depth_algorithms() {
  return {{"remap", 10, two_sizes, rendered(remap_job)},
          {"disparity-fill", 4, two_sizes, rendered(fill_job)},
          {"depth", 6, two_sizes, rendered(depth_job)}};
}

}  // namespace bifovea::bench
