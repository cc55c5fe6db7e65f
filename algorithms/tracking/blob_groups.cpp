#include "tracking/blob_groups.hpp"

#include "tracking/box_index.hpp"

namespace bifovea::tracking {
namespace {

/// A track that has been lost for longer is not sought in other objects' blobs.
constexpr double most_blind_frames = 4;
/// A track's home holds this share of its box, or else is a piece that lies within it.
constexpr double home_share = 0.3;
constexpr double inner_share = 0.8;
constexpr double least_piece = 0.1;
/// A loose piece has this share within a track's box, once that has this margin.
constexpr double piece_share = 0.5;
constexpr double piece_margin = 0.15;
/// A young track is an object of its own if no other has this share of it, or dwarfs it.
constexpr double apart_share = 0.5;
constexpr double dwarfed_share = 0.3;

/// A blob or a track that is smaller than this share of an object is no object itself.
constexpr double object_share = 0.5;
/// Two blobs of an upright object make a box of at most so many times the usual area.
constexpr double most_joined_size = 1.6;
/// Pieces on both sides of a post share this much of their extent along it.
constexpr double aligned_share = 0.6;

bool are_aligned(const Box& a, const Box& b) {
  return std::ranges::any_of(axes, [&](int axis) {
    const double shared = std::min(a.high[axis], b.high[axis]) - std::max(a.low[axis], b.low[axis]);
    return shared >= aligned_share * std::max(a.extent(axis), b.extent(axis));
  });
}

bool stands_apart(const Box& box, const Group& group) {
  return group.members.size() < Group::most_members &&
         std::ranges::all_of(group.members, [&](const Sighting& member) {
           return box.shared_area(member.box) < apart_share * box.area() &&
                  box.area() > dwarfed_share * member.box.area();
         });
}

class Grouper {
 public:
  Grouper(std::span<const Component> blobs, const Scene& scene)
      : blobs_(blobs),
        scene_(scene),
        boxes_(boxes_of(blobs)),
        index_(boxes_),
        owners_(blobs.size()) {}

  /// Confirmed tracks go first, so that a piece which has come loose from one starts no other.
  Grouping group(std::span<const Track> tracks) && {
    result_.groups.reserve(std::min(tracks.size(), blobs_.size()));
    for (const bool confirmed : {true, false}) {
      joined_.clear();
      for (std::size_t t = 0; t < tracks.size(); ++t) {
        if (tracks[t].is_confirmed() == confirmed) join_home(tracks[t], t);
      }
      for (const auto& [group, box] : joined_) gather_pieces(group, box, confirmed);
    }
    for (Group& group : result_.groups) drop_fragments(group);
    for (std::size_t b = 0; b < boxes_.size(); ++b) {
      if (!owners_[b]) result_.strays.push_back(boxes_[b]);
    }
    return std::move(result_);
  }

 private:
  std::optional<std::size_t> home_of(const Box& box) {
    std::optional<std::pair<double, std::size_t>> best;
    for (const BoxIndex::Found& found : index_.touching(box)) {
      const Box& blob = boxes_[found.index];
      const double shared = box.shared_area(blob), share = shared / box.area();
      if (share < (shared < inner_share * blob.area() ? home_share : least_piece)) continue;
      best = std::max(best, std::optional(std::pair(share + box.overlap(blob), found.index)));
    }
    return best ? std::optional(best->second) : std::nullopt;
  }

  void join_home(const Track& track, std::size_t number) {
    if (scene_.frame - track.last_seen - track.frames_covered > most_blind_frames) return;
    const Box box = track.course.box();
    const auto home = home_of(box);
    if (!home) return;
    std::optional<std::size_t>& owner = owners_[*home];
    if (!owner) {
      owner = result_.groups.size();
      result_.groups.push_back({boxes_[*home], 1.0 * blobs_[*home].area, {}});
    }
    if (!track.is_confirmed() && !stands_apart(box, result_.groups[*owner])) return;
    result_.groups[*owner].members.push_back({box, number});
    joined_.emplace_back(*owner, box);
  }

  /// What is far smaller than is usual, and lies in something far larger, was a part of it.
  void drop_fragments(Group& group) const {
    if (group.members.size() < 2) return;
    const auto size_of = [](const Sighting& member) { return member.box.area(); };
    const Sighting largest = std::ranges::max(group.members, {}, size_of);
    const double fair_share = group.outline.area() / static_cast<double>(2 * group.members.size());
    const double whole = std::max(size_of(largest), fair_share);
    std::erase_if(group.members, [&](const Sighting& member) {
      const auto usual = scene_.sizes.usual_at(member.box, scene_.foreground.frame);
      const double least = usual ? std::min(usual->box.area(), whole) : fair_share;
      return member.track != largest.track && size_of(member) < object_share * least;
    });
  }

  /// A track may have begun as several objects, which must part when their blobs do.
  [[nodiscard]] bool are_two(const Group& group, std::size_t blob, bool confirmed) const {
    const Box& piece = boxes_[blob];
    const auto [lesser, greater] = std::minmax({group.area, 1.0 * blobs_[blob].area});
    if (const auto usual = scene_.sizes.usual_at(piece, scene_.foreground.frame)) {
      if (lesser < object_share * usual->area) return false;
      if (scene_.upright_at(piece))
        return group.outline.joined(piece).area() > most_joined_size * usual->box.area();
    } else if (lesser < object_share * greater) {
      return false;
    }
    return !confirmed || !are_aligned(group.outline, piece);
  }

  /// Someone who is shorter than is usual may have a head or legs that have come loose.
  void gather_pieces(std::size_t owner, Box box, bool confirmed) {
    const auto usual = scene_.upright_at(box);
    const double missing = usual ? usual->box.extent(1) - box.extent(1) : 0;
    if (missing > 0 && missing < 2 * box.extent(1)) {
      box.low[1] -= missing;
      box.high[1] += missing;
    }
    box = box.grown(piece_margin * box.scale());
    Group& group = result_.groups[owner];
    for (const BoxIndex::Found& found : index_.touching(box)) {
      const Box& piece = boxes_[found.index];
      if (owners_[found.index] || box.shared_area(piece) < piece_share * piece.area()) continue;
      if (are_two(group, found.index, confirmed)) continue;
      owners_[found.index] = owner;
      group.outline = group.outline.joined(piece);
      group.area += blobs_[found.index].area;
    }
  }

  std::span<const Component> blobs_;
  const Scene& scene_;
  std::vector<Box> boxes_;
  BoxIndex index_;
  std::vector<std::optional<std::size_t>> owners_;  ///< Each blob's group.
  std::vector<std::pair<std::size_t, Box>> joined_;
  Grouping result_;
};

}  // namespace

Grouping group_blobs(std::span<const Component> blobs, std::span<const Track> tracks,
                     const Scene& scene) {
  return Grouper(blobs, scene).group(tracks);
}

}  // namespace bifovea::tracking
