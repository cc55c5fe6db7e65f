#include "depth/coverage.hpp"

namespace bifovea::depth {
namespace {

/// As a Remapper rounds it.
bool is_inside(float position, int length) {
  constexpr float half_step = 1.0F / 64;
  return position >= -half_step && position <= static_cast<float>(length - 1) + half_step;
}

/// Along one line, makes an edge of what is clear but within `radius` of a pixel that is not.
void widen(std::uint8_t* first, int count, std::ptrdiff_t step, int radius) {
  std::vector<int> unclear_before(count + 1);
  for (int i = 0; i < count; ++i) {
    unclear_before[i + 1] = unclear_before[i] + (first[i * step] != clear ? 1 : 0);
  }
  for (int i = 0; i < count; ++i) {
    if (unclear_before[std::min(i + radius + 1, count)] > unclear_before[std::max(i - radius, 0)]) {
      first[i * step] = std::min<std::uint8_t>(first[i * step], edge);
    }
  }
}

}  // namespace

HostImage<std::uint8_t> coverage_of(const HostImage<MapPoint>& map, Side side, int radius) {
  const auto [width, height] = map.size();
  const bool vertical = side == Side::below || side == Side::above;
  const Size size = matched_size(map.size(), side);
  HostImage<std::uint8_t> coverage(size);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const int across = side == Side::left || side == Side::above ? width - 1 - x : x;
      const int down = side == Side::above ? height - 1 - y : y;
      (vertical ? coverage(down, across) : coverage(across, down)) =
          is_inside(map(x, y).x, width) && is_inside(map(x, y).y, height) ? clear : empty;
    }
  }
  for (int y = 0; y < size.height; ++y) widen(&coverage(0, y), size.width, 1, radius);
  for (int x = 0; x < size.width; ++x) widen(&coverage(x, 0), size.height, size.width, radius);
  return coverage;
}

}  // namespace bifovea::depth
