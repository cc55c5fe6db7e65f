#include <limits>
#include <utility>

#include "io/painted_sheet.hpp"

namespace bifovea {
namespace {

using io::PaintedSheet;
using io::squared_distance;

/// Fewer pixels than this are an artefact of compression, unless one has a stroke's exact colour
/// or is far from the ground.
constexpr std::size_t smallest_stroke = 24;
constexpr int beyond_any_artefact = 120 * 120;

/// From the colour to the nearest mix of ground and stroke, which is what a soft edge holds.
double squared_distance_to_mixes(Rgb colour, Rgb ground, Rgb stroke) {
  const double from_ground = squared_distance(colour, ground);
  const double from_stroke = squared_distance(colour, stroke);
  const double length = squared_distance(ground, stroke);
  if (from_ground >= from_stroke + length) return from_stroke;
  if (from_stroke >= from_ground + length) return from_ground;
  const double along = (from_ground - from_stroke + length) / 2;
  return from_ground - along * along / length;
}

/// `faint` may be the soft edge of a stroke; `foreign` is too far from both to be that.
enum class Paint : std::uint8_t { none, background, object, faint, foreign };

constexpr int beyond_any_edge = 90 * 90;

Paint read_paint(Rgb colour, const std::optional<Rgb>& ground, const ScribbleColours& strokes) {
  const int from_ground =
      ground ? squared_distance(colour, *ground) : std::numeric_limits<int>::max();
  const bool is_exact = colour == strokes.object || colour == strokes.background;
  if (is_exact && from_ground > 0)
    return colour == strokes.object ? Paint::object : Paint::background;
  if (from_ground <= PaintedSheet::unchanged) return Paint::none;

  const auto off = [&](Rgb stroke) {
    return squared_distance_to_mixes(colour, ground.value_or(stroke), stroke);
  };
  const bool is_object = off(strokes.object) < off(strokes.background);
  const Rgb stroke = is_object ? strokes.object : strokes.background;
  const int from_stroke = squared_distance(colour, stroke);
  if (from_stroke <= PaintedSheet::near_a_stroke && 4 * from_stroke <= from_ground)
    return is_object ? Paint::object : Paint::background;
  if (from_ground <= PaintedSheet::near_a_stroke) return Paint::none;
  return off(stroke) > beyond_any_edge ? Paint::foreign : Paint::faint;
}

using Place = std::pair<int, int>;
using Group = std::vector<Place>;

/// Takes the pixels that join up with this one, and have its value, out of `left`.
Group take_group(HostImage<Paint>& left, Place first) {
  const Paint kind = std::exchange(left(first.first, first.second), Paint::none);
  Group group{first};
  for (std::size_t i = 0; i < group.size(); ++i) {
    const auto [column, row] = group[i];
    for (int y = std::max(row - 1, 0); y < std::min(row + 2, left.size().height); ++y) {
      for (int x = std::max(column - 1, 0); x < std::min(column + 2, left.size().width); ++x) {
        if (left(x, y) != kind) continue;
        left(x, y) = Paint::none;
        group.emplace_back(x, y);
      }
    }
  }
  return group;
}

void for_each_group(HostImage<Paint> left, const std::function<void(Paint, const Group&)>& use) {
  for (int y = 0; y < left.size().height; ++y) {
    for (int x = 0; x < left.size().width; ++x) {
      if (const Paint kind = left(x, y); kind != Paint::none) use(kind, take_group(left, {x, y}));
    }
  }
}

bool lies_beside_a_mark(const Group& group, const HostImage<Mark>& marks) {
  const auto is_marked = [&](int x, int y) {
    return marks(std::clamp(x, 0, marks.size().width - 1),
                 std::clamp(y, 0, marks.size().height - 1)) != Mark::none;
  };
  return std::ranges::any_of(group, [&](Place place) {
    const auto [x, y] = place;
    return is_marked(x - 2, y) || is_marked(x + 2, y) || is_marked(x, y - 2) ||
           is_marked(x, y + 2) || is_marked(x, y - 1) || is_marked(x - 1, y);
  });
}

}  // namespace

Scribbles find_scribbles(const Picture& painted, HostView<const Rgb> photo,
                         const ScribbleColours& colours) {
  detail::require_size("the picture of scribbles", painted.size, photo.size());
  if (colours.object == colours.background) {
    throw ParameterError("the object's and the background's colours must differ");
  }
  const PaintedSheet sheet(painted, photo, colours);
  HostImage<Paint> paints(painted.size);
  for (int y = 0; y < painted.size.height; ++y) {
    for (int x = 0; x < painted.size.width; ++x) {
      if (sheet.is_bare(x, y)) continue;
      if (const auto colour = sheet.colour(x, y))
        paints(x, y) = read_paint(*colour, sheet.ground(x, y), colours);
    }
  }

  Scribbles found{HostImage<Mark>(painted.size)};
  std::vector<std::pair<Paint, Group>> others;
  for_each_group(std::move(paints), [&](Paint kind, const Group& group) {
    const bool is_object = kind == Paint::object;
    const auto is_deliberate = [&](Place place) {
      const Rgb colour = sheet.colour(place.first, place.second).value_or(Rgb{});
      const std::optional<Rgb> ground = sheet.ground(place.first, place.second);
      return colour == colours.object || colour == colours.background || !ground ||
             squared_distance(colour, *ground) > beyond_any_artefact;
    };
    if (group.size() < smallest_stroke && std::ranges::none_of(group, is_deliberate)) return;
    if (kind == Paint::faint || kind == Paint::foreign) {
      others.emplace_back(kind, group);
      return;
    }
    for (const auto& [x, y] : group)
      found.marks(x, y) = is_object ? Mark::object : Mark::background;
    (is_object ? found.object_pixels : found.background_pixels) += group.size();
  });

  std::size_t largest = 0;
  for (const auto& [kind, group] : others) {
    const bool may_be_an_edge = kind == Paint::faint || group.size() < smallest_stroke;
    if (group.size() <= largest || (may_be_an_edge && lies_beside_a_mark(group, found.marks)))
      continue;
    largest = group.size();
    found.stray_colour = sheet.colour(group[largest / 2].first, group[largest / 2].second);
  }
  return found;
}

}  // namespace bifovea
