#include <bifovea/track_counter.hpp>

#include <span>
#include <utility>

#include <bifovea/internal/saved_state.hpp>

#include "tracking/box.hpp"

namespace bifovea {
namespace {

constexpr std::string_view counts_kind = "counts";
constexpr int counts_version = 1;
constexpr std::size_t most_borders = 256, most_corners = 1024;
/// How far a track must get from a border to be clear of it, as a share of its size.
constexpr double clearance = 0.25;

/// Twice the area of the triangle, with the sign of its turn.
double turn_of(Corner a, Corner b, Corner c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

double distance_to_edge(Corner a, Corner b, Corner point) {
  using tracking::squared;
  const double length = squared(b.x - a.x) + squared(b.y - a.y);
  const double along = (point.x - a.x) * (b.x - a.x) + (point.y - a.y) * (b.y - a.y);
  const double share = length > 0 ? std::clamp(along / length, 0.0, 1.0) : 0;
  return std::sqrt(squared(a.x + share * (b.x - a.x) - point.x) +
                   squared(a.y + share * (b.y - a.y) - point.y));
}

/// Positive on side 1.
double signed_distance(std::span<const Corner> corners, Corner point) {
  if (corners.size() == 2) {
    const Corner a = corners[0], b = corners[1];
    return turn_of(a, b, point) /
           std::sqrt(tracking::squared(b.x - a.x) + tracking::squared(b.y - a.y));
  }
  bool is_inside = false;
  double nearest = std::numeric_limits<double>::infinity();
  Corner a = corners.back();
  for (const Corner b : corners) {
    if ((a.y > point.y) != (b.y > point.y) && (turn_of(a, b, point) > 0) == (b.y > a.y))
      is_inside = !is_inside;
    nearest = std::min(nearest, distance_to_edge(a, b, point));
    a = b;
  }
  return is_inside ? nearest : -nearest;
}

/// In the order that puts side 1 to its right, or below it.
std::vector<Corner> corners_of(const CountingLine& line) {
  const bool is_upright = line.directions()[0] == Heading::left;
  if (is_upright ? line.from.y > line.to.y : line.from.x < line.to.x) return {line.from, line.to};
  return {line.to, line.from};
}

bool is_in_reach(Corner corner) {
  return std::abs(corner.x) <= tracking::farthest_place &&
         std::abs(corner.y) <= tracking::farthest_place;
}

bool has_area(const CountingZone& zone) {
  const auto other = std::ranges::find_if(zone, [&](Corner one) { return one != zone[0]; });
  return other != zone.end() &&
         std::ranges::any_of(zone, [&](Corner one) { return turn_of(zone[0], *other, one) != 0; });
}

}  // namespace

const char* name_of(Heading direction) {
  return std::array{"left", "right", "up", "down"}[static_cast<int>(direction)];
}

const char* name_of(TrackEvent::Kind kind) {
  return std::array{"cross", "enter", "leave"}[kind];
}

std::array<Heading, 2> CountingLine::directions() const {
  if (std::abs(to.y - from.y) >= std::abs(to.x - from.x)) return {Heading::left, Heading::right};
  return {Heading::up, Heading::down};
}

TrackCounter::TrackCounter(std::vector<CountingLine> lines, std::vector<CountingZone> zones)
    : lines_(std::move(lines)), zones_(std::move(zones)) {
  detail::require_range("the number of lines and zones", std::ssize(lines_) + std::ssize(zones_), 0,
                        most_borders);
  for (const CountingLine& line : lines_) {
    if (distance_to_edge(line.from, line.from, line.to) == 0)
      throw ParameterError("a line's two ends must differ");
    borders_.push_back({corners_of(line)});
  }
  for (const CountingZone& zone : zones_) {
    detail::require_range("the number of a zone's corners", std::ssize(zone), 3, most_corners);
    if (!has_area(zone)) throw ParameterError("a zone's corners must not all lie on one line");
    borders_.push_back({zone});
  }
  for (const Border& border : borders_) {
    if (!std::ranges::all_of(border.corners, is_in_reach))
      throw ParameterError(
          "a line or a zone has a corner that is not finite, or is far too far out");
  }
}

std::optional<int> TrackCounter::Border::follow(const TrackedBox& box) {
  const bool is_line = corners.size() == 2;
  const Corner place{box.x + box.width / 2, box.y + box.height / 2};
  const double distance = signed_distance(corners, place);
  const std::uint16_t side = distance >= 0 ? 1 : 0;
  const Standing first{place, is_line ? side : std::uint16_t{0}, 1, 0};
  Standing& standing = standings.try_emplace(box.id, first).first->second;

  const Corner before = std::exchange(standing.place, place);
  if (is_line && (signed_distance(corners, before) >= 0) != (side == 1)) {
    const double ends = turn_of(before, place, corners[0]) * turn_of(before, place, corners[1]);
    standing.went_round = ends > 0 ? 1 : 0;
  }
  const bool is_away = std::abs(distance) >= clearance * std::sqrt(box.width * box.height);
  if (is_away) standing.is_clear = 1;
  if (side == standing.side || standing.is_clear == 0) return std::nullopt;
  standing.side = side;
  if (standing.went_round != 0) return std::nullopt;
  standing.is_clear = is_away ? 1 : 0;
  return side;
}

std::vector<TrackEvent> TrackCounter::count(const TrackedFrame& frame) {
  for (const TrackedBox& box : frame.boxes) {
    if (!tracking::Box::of(box).is_sound())
      throw ParameterError("a track's box is empty, not finite, or far outside any image");
  }
  std::vector<TrackEvent> events;
  const auto note = [&](std::size_t border, std::int64_t id, int side) {
    ++borders_[border].passes[side];
    if (border < lines_.size()) {
      events.push_back({frame.number, id, TrackEvent::cross, static_cast<int>(border),
                        lines_[border].directions()[side]});
    } else {
      events.push_back({frame.number, id, side == 1 ? TrackEvent::enter : TrackEvent::leave,
                        static_cast<int>(border - lines_.size())});
    }
  };
  for (std::size_t i = 0; i < borders_.size(); ++i) {
    for (const TrackedBox& box : frame.boxes) {
      if (const auto side = borders_[i].follow(box)) note(i, box.id, *side);
    }
    for (const std::int64_t id : frame.ended) {
      const auto last = borders_[i].standings.extract(id);
      if (last && i >= lines_.size() && last.mapped().side == 1) note(i, id, 0);
    }
  }
  return events;
}

TrackCounts TrackCounter::counts() const {
  TrackCounts counts;
  for (const Border& border : borders_) {
    if (border.corners.size() == 2) {
      counts.lines.push_back(border.passes);
    } else {
      counts.zones.push_back({border.passes[1], border.passes[0]});
    }
  }
  return counts;
}

// For each border the payload has its corners, its passes, and its tracks with their standings.
std::string TrackCounter::save() const {
  std::string payload;
  for (const Border& border : borders_) {
    payload += bytes_of_list(border.corners);
    payload += bytes_of(border.passes);
    payload += bytes_of(std::uint64_t{border.standings.size()});
    for (const auto& [id, standing] : border.standings)
      payload.append(bytes_of(id)).append(bytes_of(standing));
  }
  return seal(counts_kind, counts_version, payload);
}

void TrackCounter::load(std::string_view saved) {
  std::vector<Border> loaded;
  for (const Border& border : borders_) loaded.push_back({border.corners});
  std::string_view payload =
      has_section(saved, counts_kind) ? unseal(saved, counts_kind, counts_version) : "";
  while (!payload.empty()) {
    Border border{take_list<Corner>(payload), take_value<std::array<std::int64_t, 2>>(payload)};
    bool is_sound = std::ranges::all_of(border.passes, is_saved_count);
    for (auto left = take_value<std::uint64_t>(payload); left > 0; --left) {
      const auto id = take_value<std::int64_t>(payload);
      const auto standing = border.standings[id] = take_value<Standing>(payload);
      is_sound = is_sound && standing.side <= 1 && is_in_reach(standing.place);
    }
    if (!is_sound) throw FileError("the saved counts are damaged");
    for (Border& own : loaded) {
      if (own.corners == border.corners) own = border;
    }
  }
  borders_ = std::move(loaded);
}

}  // namespace bifovea
