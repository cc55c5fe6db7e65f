#include <cstdlib>

#include <bifovea/reference/stereo.hpp>

namespace bifovea::reference {
namespace {

using Point = std::pair<int, int>;

std::vector<Point> flood(const Disparities& disparities, Point start, int range, Grey& open) {
  std::vector<Point> patch{start};
  open(start.first, start.second) = 0;
  for (std::size_t next = 0; next < patch.size(); ++next) {
    const auto [x, y] = patch[next];
    for (const auto& [u, v] : {Point{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}}) {
      if (u >= 0 && v >= 0 && u < open.size().width && v < open.size().height && open(u, v) != 0 &&
          std::abs(disparities(u, v) - disparities(x, y)) <= range) {
        open(u, v) = 0;
        patch.emplace_back(u, v);
      }
    }
  }
  return patch;
}

}  // namespace

void remove_speckles(Disparities& disparities, int largest, int range, std::int16_t invalid) {
  Grey open(disparities.size());
  std::transform(disparities.pixels().begin(), disparities.pixels().end(), open.data(),
                 [&](std::int16_t value) { return value != invalid; });
  for (int y = 0; y < open.size().height; ++y) {
    for (int x = 0; x < open.size().width; ++x) {
      if (open(x, y) == 0) continue;
      const std::vector<Point> patch = flood(disparities, {x, y}, range, open);
      if (std::ssize(patch) > largest) continue;
      for (const auto& [u, v] : patch) disparities(u, v) = invalid;
    }
  }
}

}  // namespace bifovea::reference
