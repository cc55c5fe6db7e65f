#include <bifovea/saliency.hpp>
#include <cmath>

namespace bifovea {
namespace {

constexpr double near_the_best = 0.99;

/// Where a window of `length` starts, given the saliency at each place along the free axis.
int best_start(const std::vector<std::int64_t>& profile, int length) {
  std::vector<std::int64_t> sums{0};
  std::vector<std::int64_t> moments{0};
  for (const std::int64_t value : profile) {
    moments.push_back(moments.back() + value * (std::ssize(sums) - 1));
    sums.push_back(sums.back() + value);
  }
  const int last = static_cast<int>(profile.size()) - length;
  const auto held = [&](const std::vector<std::int64_t>& running, int start) {
    return static_cast<double>(running[start + length] - running[start]);
  };
  double most = 0;
  for (int start = 0; start <= last; ++start) most = std::max(most, held(sums, start));
  if (most == 0) return last / 2;

  std::pair<double, int> best{INFINITY, 0};
  for (int start = 0; start <= last; ++start) {
    if (held(sums, start) < near_the_best * most) continue;
    const double off_centre =
        std::abs(held(moments, start) / held(sums, start) - start - (length - 1) / 2.0);
    best = std::min(best, {off_centre, start});
  }
  return best.second;
}

}  // namespace

Rect salient_crop(HostView<const std::uint8_t> map, Size shape) {
  if (shape.width < 1 || shape.height < 1)
    throw ParameterError(detail::concat("a crop cannot have the shape ", shape));
  const auto [width, height] = map.size();
  const double ratio = static_cast<double>(shape.width) / shape.height;
  const auto fitted = [](double length, int most) {
    return static_cast<int>(std::lround(std::clamp<double>(length, 1, most)));
  };
  const Size size{fitted(height * ratio, width), fitted(width / ratio, height)};

  const bool slides_sideways = size.width < width;
  std::vector<std::int64_t> profile(slides_sideways ? width : height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) profile[slides_sideways ? x : y] += map(x, y);
  }
  const int start = best_start(profile, slides_sideways ? size.width : size.height);
  return {slides_sideways ? start : 0, slides_sideways ? 0 : start, size.width, size.height};
}

}  // namespace bifovea
