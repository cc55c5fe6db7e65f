#include "tracking/crowd.hpp"

namespace bifovea::tracking {
namespace {

// What a point of a look scores. Foreground of the very same colour adds 1, or behind another
// object fills the score up to 1.
constexpr double free_foreground_score = 0.5;
constexpr double shared_foreground_score = 0.4;
constexpr double gap_penalty = 0.3;
constexpr double surprise_penalty = 0.012;

constexpr std::size_t placing_rounds = 2;
/// As a share of its size, how far a member moves to make an edge of the outline.
constexpr double edge_reach = 0.4;
constexpr double least_visible_share = 0.2;
constexpr double crowd_learning_rate = 0.05;
constexpr double least_filled_share = 0.35;
/// The top of a pair that holds the heads, the share of that which lies empty between them, and the
/// narrowest that either may be.
constexpr double head_share = 0.3;
constexpr double notch_share = 0.25;
constexpr double least_width_share = 0.45;

/// A member of a crowd, and the boxes of those that touch it.
class Member {
 public:
  Member(const Track& track, std::span<const Box> others, const Foreground& foreground)
      : track_(track), others_(others), foreground_(foreground), area_(sum_of(track.look.cover)) {}

  /// Foreground that nobody else accounts for counts whatever its colour.
  [[nodiscard]] double fit_at(const Box& box) const {
    const Look seen = Look::of(foreground_, box);
    const Look::Plane alike = track_.look.likeness(seen), taken = taken_by(others_, box);
    Look::Plane fits;
    const float free = free_foreground_score, shared = shared_foreground_score, gap = gap_penalty;
    for (int i = 0; i < Look::points; ++i) {
      const float there =
          (1 - taken[i]) * (free + alike[i]) + taken[i] * (shared + (1 - shared) * alike[i]);
      fits[i] = track_.look.cover[i] * (seen.cover[i] * there - (1 - seen.cover[i]) * gap);
    }
    return sum_of(fits) / (area_ + 1) - surprise_penalty * track_.course.surprise(box);
  }

  [[nodiscard]] Box climbed_from(Box box) const {
    constexpr int most_moves = 4;
    double best = fit_at(box);
    for (const int axis : axes) {
      const double step =
          std::max(box.extent(axis) / (axis == 0 ? 10 : 20), foreground_.cell_side / 2.0);
      for (const double way : {step, -step}) {
        int moves = 0;
        for (; moves < most_moves; ++moves) {
          const Box next = box.moved(axis == 0 ? way : 0, axis == 0 ? 0 : way);
          const double fit = fit_at(next);
          if (fit <= best) break;
          best = fit;
          box = next;
        }
        if (moves > 0) break;
      }
    }
    return box;
  }

 private:
  const Track& track_;
  std::span<const Box> others_;
  const Foreground& foreground_;
  float area_;
};

Box kept_within(Box box, const Box& outline) {
  std::array<double, 2> move{};
  for (const int axis : axes) {
    const double in_low = outline.low[axis] - box.low[axis],
                 in_high = outline.high[axis] - box.high[axis];
    move[axis] = std::clamp(0.0, std::min(in_low, in_high), std::max(in_low, in_high));
  }
  return box.moved(move[0], move[1]);
}

/// Somebody makes each edge of the outline.
void reach_edges(std::span<Sighting> members, const Box& outline) {
  for (const int axis : axes) {
    for (const auto edge : {&Box::low, &Box::high}) {
      const auto gap = [&](const Sighting& one) {
        return (outline.*edge)[axis] - (one.box.*edge)[axis];
      };
      Sighting& nearest = *std::ranges::min_element(
          members, {}, [&](const Sighting& one) { return std::abs(gap(one)); });
      const double move = gap(nearest);
      if (std::abs(move) < edge_reach * std::min(nearest.box.extent(0), nearest.box.extent(1)))
        nearest.box = nearest.box.moved(axis == 0 ? move : 0, axis == 0 ? 0 : move);
    }
  }
}

void note_neighbours(std::span<const Sighting> members, const Sighting& own,
                     std::vector<Box>& boxes) {
  boxes.clear();
  const Box reach = own.box.grown(own.box.scale() / 4);
  for (const Sighting& other : members) {
    if (&other != &own && reach.shared_area(other.box) > 0) boxes.push_back(other.box);
  }
}

/// Those whose centres lie in the box.
Rect cells_under(const Box& box, const Foreground& foreground) {
  const auto cell = [&](double place, int cells) {
    return static_cast<int>(std::clamp<double>(place / foreground.cell_side + 0.5, 0, cells));
  };
  const auto [width, height] = foreground.cells.size();
  const int left = cell(box.low[0], width), top = cell(box.low[1], height);
  return {left, top, std::max(cell(box.high[0], width) - left, 0),
          std::max(cell(box.high[1], height) - top, 0)};
}

/// The box without its empty rows. Nothing if it is mostly empty even so.
std::optional<Box> filled_part(Box box, const Foreground& foreground) {
  const Rect cells = cells_under(box, foreground);
  int top = cells.bottom(), bottom = cells.y;
  double cover = 0;
  for (int y = cells.y; y < cells.bottom(); ++y) {
    int sum = 0;
    for (int x = cells.x; x < cells.right(); ++x) sum += foreground.cells(x, y).cover;
    if (sum < 128) continue;
    cover += sum / 255.0;
    top = std::min(top, y);
    bottom = y + 1;
  }
  if (top >= bottom || cover < least_filled_share * cells.width * (bottom - top))
    return std::nullopt;
  box.low[1] = std::max(box.low[1], 1.0 * top * foreground.cell_side);
  box.high[1] = std::min(box.high[1], 1.0 * bottom * foreground.cell_side);
  return box;
}

}  // namespace

void place_in_crowd(std::span<Sighting> members, std::span<Track> tracks, const Box& outline,
                    const Foreground& foreground) {
  for (Sighting& member : members) member.box = kept_within(member.box, outline);
  std::vector<Box> others;
  // A member is placed anew for as long as one has moved since it was last placed.
  std::size_t at_rest = 0;
  for (std::size_t turn = 0; turn < placing_rounds * members.size() && at_rest < members.size();
       ++turn) {
    Sighting& member = members[turn % members.size()];
    note_neighbours(members, member, others);
    const Box placed = kept_within(
        Member(tracks[member.track.value()], others, foreground).climbed_from(member.box), outline);
    at_rest = placed.low == member.box.low ? at_rest + 1 : 1;
    member.box = placed;
  }
  if (members.size() > 1) reach_edges(members, outline);

  for (Sighting& member : members) {
    Look& look = tracks[member.track.value()].look;
    note_neighbours(members, member, others);
    const Look seen = Look::of(foreground, member.box);
    const Look::Plane taken = taken_by(others, member.box), alike = look.likeness(seen);
    // The lowest in the picture is nearest to the camera.
    std::erase_if(others, [&](const Box& other) { return other.high[1] <= member.box.high[1]; });
    const Look::Plane hidden = taken_by(others, member.box);
    Look::Plane visible, rates;
    for (int i = 0; i < Look::points; ++i) {
      visible[i] =
          look.cover[i] * seen.cover[i] * (1 - hidden[i]) * (1 - taken[i] * (1 - alike[i]));
      rates[i] = static_cast<float>(crowd_learning_rate) * (1 - taken[i]);
    }
    const bool is_visible = sum_of(visible) >= least_visible_share * sum_of(look.cover);
    member.kind = is_visible ? Sighting::crowded : Sighting::covered;
    if (is_visible) look.learn(seen, rates);
  }
}

std::optional<std::array<Box, 2>> parted_between_heads(const Box& outline, double usual_width,
                                                       const Foreground& foreground) {
  Box top = outline;
  top.high[1] = top.low[1] + head_share * outline.extent(1);
  const Rect cells = cells_under(top, foreground);
  std::vector<int> columns(cells.width);
  for (int y = cells.y; y < cells.bottom(); ++y) {
    for (int i = 0; i < cells.width; ++i) columns[i] += foreground.cells(cells.x + i, y).cover;
  }
  double deepest = notch_share * 255 * cells.height;
  std::optional<double> cut;
  for (int i = 1; i + 1 < cells.width; ++i) {
    const auto at = columns.begin() + i;
    const double x = (cells.x + i + 0.5) * foreground.cell_side;
    const int depth =
        std::min(*std::max_element(columns.begin(), at), *std::max_element(at + 1, columns.end())) -
        *at;
    if (depth <= deepest ||
        std::min(x - outline.low[0], outline.high[0] - x) < least_width_share * usual_width)
      continue;
    deepest = depth;
    cut = x;
  }
  if (!cut) return std::nullopt;
  Box left = outline, right = outline;
  left.high[0] = right.low[0] = *cut;
  const auto first = filled_part(left, foreground), second = filled_part(right, foreground);
  if (!first || !second || !first->is_sound() || !second->is_sound()) return std::nullopt;
  return std::array{*first, *second};
}

std::optional<Box> left_over(std::span<const Sighting> members, const Box& outline,
                             const Foreground& foreground) {
  Box held = members[0].box;
  for (const Sighting& member : members) held = held.joined(member.box);
  Box before = outline, after = outline;
  before.high[0] = held.low[0];
  after.low[0] = held.high[0];
  return filled_part(before.extent(0) > after.extent(0) ? before : after, foreground);
}

}  // namespace bifovea::tracking
