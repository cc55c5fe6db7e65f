#include "tracking/blob_reading.hpp"

#include "tracking/crowd.hpp"
#include "tracking/matching.hpp"

namespace bifovea::tracking {
namespace {

/// Before so many, a track's size says nothing.
constexpr double sightings_for_a_size = 3;
constexpr double solo_learning_rate = 0.15;
/// In a frame. What stands still may be furniture, and teaches no size.
constexpr double least_teaching_speed = 0.01;
constexpr double least_teaching_overlap = 0.5;

// Each is a multiple of a track's own size.
constexpr double least_passing_speed = 0.02;
constexpr double most_growth = 1.5;
constexpr double least_kept_width = 0.75;
constexpr double least_kept_height = 0.9;
// Each is a multiple of the usual size at that place.
constexpr double most_unusual_height = 1.6;
constexpr double most_unusual_width = 3;
constexpr double least_usual_width = 0.8;
constexpr double least_usual_height = 0.9;
constexpr double crowd_height = 1.25;
constexpr double crowd_width = 2.2;
constexpr double dense_crowd_width = 1.5;
constexpr double dense_crowd_area = 1.3;
constexpr double pair_width = 1.2;
constexpr double pair_area = 1.45;
constexpr double least_newcomer = 0.6;
// How far a box moves toward the size that it should have, in a frame.
constexpr double stride_trim = 0.5;
constexpr double pull_to_usual = 0.3;
constexpr double pull_to_outline = 0.15;

/// Something that passes behind a post has one edge that stands still, and one that goes on.
bool reach_behind_post(Box& seen, const Track& track, int axis) {
  const Course::Axis& course = track.course.along[axis];
  if (seen.extent(axis) >= course.extent ||
      std::abs(course.speed) < least_passing_speed * course.extent)
    return false;
  const double low = (seen.low[axis] - track.last_outline.low[axis]) / course.speed;
  const double high = (seen.high[axis] - track.last_outline.high[axis]) / course.speed;
  const auto are_still_and_going = [](double one, double other) {
    return std::abs(one) < 0.1 && std::abs(other - 1) < 0.5;
  };
  if (are_still_and_going(high, low)) {
    seen.high[axis] = seen.low[axis] + course.extent;
  } else if (are_still_and_going(low, high)) {
    seen.low[axis] = seen.high[axis] - course.extent;
  }
  return are_still_and_going(high, low) || are_still_and_going(low, high);
}

class BlobReader {
 public:
  BlobReader(const Scene& scene, std::span<Track> tracks) : scene_(scene), tracks_(tracks) {}

  std::vector<Sighting> read(std::span<const Component> blobs) && {
    Grouping grouping = group_blobs(blobs, tracks_, scene_);
    sightings_.reserve(blobs.size() + tracks_.size());
    for (Group& group : grouping.groups) {
      if (group.members.size() > Group::most_members) continue;
      if (group.members.size() == 1 && read_as_pair(group)) continue;
      group.members.size() == 1 && !holds_more(group) ? read_alone(group) : read_crowd(group);
    }
    for (const Box& stray : grouping.strays) sightings_.push_back({stray});
    match_to_tracks(sightings_, tracks_, scene_.frame);
    scene_.sizes.fit();
    return std::move(sightings_);
  }

 private:
  [[nodiscard]] Track& first_of(const Group& group) const {
    return tracks_[group.members[0].track.value()];
  }

  [[nodiscard]] bool is_at_edge(const Box& box, int axis) const {
    const Size frame = scene_.foreground.frame;
    return box.low[axis] <= 1 || box.high[axis] >= (axis == 0 ? frame.width : frame.height) - 1;
  }

  /// The size that an object has if it is of the usual kind.
  [[nodiscard]] std::optional<SizeMap::Usual> usual_for(const Box& box) const {
    const auto usual = scene_.upright_at(box);
    const bool suits = usual &&
                       ratio_of(usual->box.extent(1), box.extent(1)) < most_unusual_height &&
                       box.extent(0) < most_unusual_width * usual->box.extent(0);
    return suits ? usual : std::nullopt;
  }

  /// Whether there is more in it than its one track.
  [[nodiscard]] bool holds_more(const Group& group) const {
    const Track& track = first_of(group);
    const Box &outline = group.outline, box = track.course.box();
    if (track.sightings < sightings_for_a_size) return false;
    if (const auto usual = usual_for(box)) {
      const bool is_dense = group.area > dense_crowd_area * usual->area;
      return outline.extent(0) >
                 (is_dense ? dense_crowd_width : crowd_width) * usual->box.extent(0) ||
             outline.extent(1) > crowd_height * std::max(usual->box.extent(1), box.extent(1));
    }
    return track.is_confirmed() && std::ranges::any_of(axes, [&](int axis) {
             return outline.extent(axis) > most_growth * box.extent(axis) &&
                    !is_at_edge(outline, axis);
           });
  }

  /// What is missing of a box that is cut short goes on the side where it was expected.
  [[nodiscard]] Box made_whole(Box seen, const Track& track) const {
    const Box predicted = track.course.box();
    const auto usual = usual_for(predicted);
    for (const int axis : axes) {
      if (is_at_edge(seen, axis) || track.sightings < sightings_for_a_size) continue;
      if (reach_behind_post(seen, track, axis)) continue;
      double least = (axis == 0 ? least_kept_width : least_kept_height) * predicted.extent(axis);
      if (usual) {
        least = std::max(
            least, (axis == 0 ? least_usual_width : least_usual_height) * usual->box.extent(axis));
      }
      const double missing = least - seen.extent(axis);
      if (missing <= 0) continue;
      seen.low[axis] =
          std::clamp(predicted.centre(axis) - least / 2, seen.low[axis] - missing, seen.low[axis]);
      seen.high[axis] = seen.low[axis] + least;
    }
    return seen;
  }

  void read_alone(const Group& group) {
    Track& track = first_of(group);
    const Box& outline = group.outline;
    Box box = made_whole(outline, track);
    if (const auto usual = usual_for(outline); usual && !is_at_edge(outline, 0)) {
      const double trim = stride_trim * (box.extent(0) - usual->box.extent(0)) / 2;
      box.low[0] += trim;
      box.high[0] -= trim;
    }
    track.last_outline = outline;
    Look::Plane rates;
    rates.fill(std::max<float>(solo_learning_rate, 1 / static_cast<float>(track.sightings + 1)));
    track.look.learn(Look::of(scene_.foreground, box), rates);
    if (track.is_confirmed() && track.course.box().overlap(outline) > least_teaching_overlap &&
        !is_at_edge(outline, 0) && !is_at_edge(outline, 1) &&
        track.course.speed() > least_teaching_speed * outline.scale())
      scene_.sizes.learn(outline, group.area, scene_.foreground.frame);
    sightings_.push_back({box, group.members[0].track});
  }

  /// Two who came in together. The track keeps the one that is more like it.
  bool read_as_pair(const Group& group) {
    const auto usual = usual_for(group.outline);
    if (!usual || group.outline.extent(0) < pair_width * usual->box.extent(0) ||
        group.area < pair_area * usual->area) {
      return false;
    }
    const auto halves =
        parted_between_heads(group.outline, usual->box.extent(0), scene_.foreground);
    if (!halves) return false;
    const Sighting& member = group.members[0];
    auto [own, other] = *halves;
    if (member.box.overlap(other) > member.box.overlap(own)) std::swap(own, other);
    first_of(group).course.move_to(own);
    first_of(group).look = Look::of(scene_.foreground, own);
    sightings_.push_back({own, member.track});
    sightings_.push_back({other});
    return true;
  }

  void read_crowd(Group& group) {
    std::vector<Sighting>& members = group.members;
    for (Sighting& member : members) {
      Box& box = member.box;
      if (const auto usual = usual_for(box)) {
        box = box.towards(usual->box, pull_to_usual);
      } else if (members.size() == 1) {
        box = box.towards(group.outline.centred_on(box), pull_to_outline);
      }
    }
    place_in_crowd(members, tracks_, group.outline, scene_.foreground);
    sightings_.insert(sightings_.end(), members.begin(), members.end());

    const auto rest = left_over(members, group.outline, scene_.foreground);
    if (!rest) return;
    const auto usual = scene_.sizes.usual_at(*rest, scene_.foreground.frame);
    if (!usual && !first_of(group).is_confirmed()) return;
    const Box like = usual ? usual->box : members[0].box;
    if (rest->extent(0) >= least_newcomer * like.extent(0) &&
        rest->extent(1) >= least_newcomer * like.extent(1) && rest->is_sound())
      sightings_.push_back({*rest});
  }

  const Scene& scene_;
  std::span<Track> tracks_;
  std::vector<Sighting> sightings_;
};

}  // namespace

std::vector<Sighting> read_blobs(std::span<const Component> blobs, const Scene& scene,
                                 std::span<Track> tracks) {
  return BlobReader(scene, tracks).read(blobs);
}

}  // namespace bifovea::tracking
