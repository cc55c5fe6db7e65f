#include <bifovea/bench/stereo_scene.hpp>

#include <array>

#include <bifovea/internal/samples.hpp>

namespace bifovea::bench {
namespace {

/// In hundredths of the width, the height, the height, and the disparities. Nearest first.
struct Disc {
  int x, y, radius, disparity;
};
constexpr std::array<Disc, 4> discs{
    {{78, 68, 17, 88}, {44, 58, 21, 70}, {66, 33, 19, 52}, {34, 22, 13, 38}}};

HostImage<std::uint8_t> render_view(Size size, int disparities, bool from_right) {
  const auto surface_seen = [&](int x, int y) {
    const auto in_left_view = [&](int disparity) { return from_right ? x + disparity : x; };
    int surface = 0;
    for (const Disc& disc : discs) {
      const int u = in_left_view(disparities * disc.disparity / 100);
      const std::int64_t dx = u - size.width * disc.x / 100;
      const std::int64_t dy = y - size.height * disc.y / 100;
      const std::int64_t radius = size.height * disc.radius / 100;
      ++surface;
      if (dx * dx + dy * dy <= radius * radius) return samples::texture(u, y, surface) * 3 / 4 + 56;
    }
    const int floor = disparities / 10 + disparities / 5 * y / size.height;
    return samples::texture(in_left_view(floor), y, 0) * 3 / 4;
  };

  HostImage<std::uint8_t> view(size);
  const int sensor_seed = from_right ? -1 : -2;
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      view(x, y) = static_cast<std::uint8_t>(surface_seen(x, y) +
                                             samples::lattice_value(x, y, sensor_seed) / 64);
    }
  }
  return view;
}

}  // namespace

StereoPair render_stereo_scene(Size size, int disparities) {
  return {render_view(size, disparities, false), render_view(size, disparities, true)};
}

}  // namespace bifovea::bench
