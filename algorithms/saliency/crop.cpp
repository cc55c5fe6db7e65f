#include <bifovea/saliency.hpp>
#include <cmath>

namespace bifovea {
namespace {

constexpr double near_the_best = 0.99;

/// A face's reach along the free axis.
struct Span {
  std::int64_t start;
  std::int64_t end;
};

/// Those from 0 to `last` at which a window of `length` cuts the fewest faces.
std::vector<int> sparing_starts(const std::vector<Span>& faces, int length, int last) {
  std::vector<int> starts;
  std::ptrdiff_t fewest = std::ssize(faces);
  for (int start = 0; start <= last; ++start) {
    const auto cut = std::ranges::count_if(faces, [&](Span face) {
      const bool is_in = face.start >= start && face.end <= start + length;
      return !is_in && face.end > start && face.start < start + length;
    });
    if (cut < fewest) starts.clear();
    if (cut <= fewest) starts.push_back(start);
    fewest = std::min(fewest, cut);
  }
  return starts;
}

/// Where a window of `length` starts, given the saliency at each place along the free axis.
int best_start(const std::vector<std::int64_t>& profile, int length,
               const std::vector<Span>& faces) {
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
  const std::vector<int> starts = sparing_starts(faces, length, last);
  double most = 0;
  for (const int start : starts) most = std::max(most, held(sums, start));
  if (most == 0)
    return std::ranges::min(starts, {}, [&](int start) { return std::abs(start - last / 2); });

  std::pair<double, int> best{INFINITY, 0};
  for (const int start : starts) {
    if (held(sums, start) < near_the_best * most) continue;
    const double off_centre =
        std::abs(held(moments, start) / held(sums, start) - start - (length - 1) / 2.0);
    best = std::min(best, {off_centre, start});
  }
  return best.second;
}

}  // namespace

Rect salient_crop(HostView<const std::uint8_t> map, Size shape) {
  return salient_crop(map, shape, {});
}

Rect salient_crop(HostView<const std::uint8_t> map, Size shape, std::span<const Face> faces) {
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
  std::vector<Span> spans;
  for (const Face& face : faces) {
    const std::int64_t from = slides_sideways ? face.box.x : face.box.y;
    const std::int64_t to = from + (slides_sideways ? face.box.width : face.box.height);
    spans.push_back({std::max<std::int64_t>(from, 0), std::min(to, std::ssize(profile))});
  }
  const int start = best_start(profile, slides_sideways ? size.width : size.height, spans);
  return {slides_sideways ? start : 0, slides_sideways ? 0 : start, size.width, size.height};
}

}  // namespace bifovea
