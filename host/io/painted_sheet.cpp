#include "io/painted_sheet.hpp"

#include <map>

#include "io/picture_frames.hpp"

namespace bifovea::io {
namespace {

constexpr int samples_on_a_side = 256;

/// Black, white, and the commonest colour that is not near a stroke's.
std::vector<Rgb> likely_grounds(const std::vector<Rgb>& samples, const ScribbleColours& strokes) {
  std::map<int, int> counts;
  std::pair<int, Rgb> commonest{0, {}};
  for (const Rgb colour : samples) {
    const int nearer = std::min(squared_distance(colour, strokes.object),
                                squared_distance(colour, strokes.background));
    const int count = ++counts[colour.red << 16 | colour.green << 8 | colour.blue];
    if (nearer > PaintedSheet::near_a_stroke && count > commonest.first)
      commonest = {count, colour};
  }
  std::vector<Rgb> grounds{{0, 0, 0}, {255, 255, 255}, commonest.second};
  std::erase_if(grounds, [&](Rgb colour) {
    return colour == strokes.object || colour == strokes.background;
  });
  return grounds;
}

}  // namespace

PaintedSheet::PaintedSheet(const Picture& painted, HostView<const Rgb> photo,
                           const ScribbleColours& strokes)
    : colours_(to_rgb(painted, painted.bits)), alpha_(alpha_of(painted)), photo_(photo) {
  const int step = 1 + std::min(painted.size.width, painted.size.height) / samples_on_a_side;
  std::vector<Rgb> samples;
  std::ptrdiff_t clear = 0;
  std::ptrdiff_t like_photo = 0;
  for (int y = 0; y < painted.size.height; y += step) {
    for (int x = 0; x < painted.size.width; x += step) {
      const std::optional<Rgb> sample = colour(x, y);
      if (sample) samples.push_back(*sample);
      clear += sample ? 0 : 1;
      like_photo += sample && squared_distance(*sample, photo(x, y)) <= unchanged ? 1 : 0;
    }
  }
  is_over_photo_ = like_photo > clear;
  std::ptrdiff_t most = std::max(clear, like_photo);
  for (const Rgb flat : likely_grounds(samples, strokes)) {
    const auto count = std::ranges::count_if(
        samples, [&](Rgb sample) { return squared_distance(sample, flat) <= unchanged; });
    if (count <= most) continue;
    most = count;
    is_over_photo_ = false;
    flat_ground_ = flat;
  }
}

}  // namespace bifovea::io
