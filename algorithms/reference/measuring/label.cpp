#include <bifovea/reference/imaging.hpp>

namespace bifovea::reference {
namespace {

using Point = std::pair<int, int>;

/// Clears the pixels that it returns.
std::vector<Point> flood(Grey& open, Point start, int connectivity) {
  std::vector<Point> pixels{start};
  open(start.first, start.second) = 0;
  for (std::size_t next = 0; next < pixels.size(); ++next) {
    const auto [x, y] = pixels[next];
    for (int v = std::max(y - 1, 0); v <= std::min(y + 1, open.size().height - 1); ++v) {
      for (int u = std::max(x - 1, 0); u <= std::min(x + 1, open.size().width - 1); ++u) {
        if (open(u, v) == 0 || (connectivity == 4 && u != x && v != y)) continue;
        open(u, v) = 0;
        pixels.emplace_back(u, v);
      }
    }
  }
  return pixels;
}

Component measure(const std::vector<Point>& pixels) {
  auto [left, top] = pixels[0];
  auto [right, bottom] = pixels[0];
  double sum_x = 0;
  double sum_y = 0;
  for (const auto& [x, y] : pixels) {
    left = std::min(left, x);
    right = std::max(right, x);
    bottom = std::max(bottom, y);
    sum_x += x;
    sum_y += y;
  }
  const auto area = static_cast<int>(pixels.size());
  return {{left, top, right - left + 1, bottom - top + 1}, area, sum_x / area, sum_y / area};
}

}  // namespace

Labeling label(const Grey& mask, const LabelParameters& parameters) {
  Labeling result{HostImage<std::int32_t>(mask.size()), {}};
  Grey open = mask;
  for (int y = 0; y < mask.size().height; ++y) {
    for (int x = 0; x < mask.size().width; ++x) {
      if (open(x, y) == 0) continue;
      const std::vector<Point> pixels = flood(open, {x, y}, parameters.connectivity);
      if (std::ssize(pixels) < parameters.min_area) continue;
      result.components.push_back(measure(pixels));
      for (const auto& [u, v] : pixels)
        result.labels(u, v) = static_cast<int>(result.components.size());
    }
  }
  return result;
}

}  // namespace bifovea::reference
