#include "tracking/matching.hpp"

#include "tracking/box_index.hpp"
#include "tracking/pairing.hpp"

namespace bifovea::tracking {
namespace {

/// After so many frames unseen, one box is too little to know a track by.
constexpr double most_frames_for_one_box = 8;
constexpr double gate = 2.8;  ///< In standard deviations.
constexpr double sure_overlap = 0.4;
constexpr double most_size_ratio = 1.7;
// Beside a box's lack of overlap, which costs up to 1.
constexpr double surprise_cost = 0.02;
constexpr double missed_frame_cost = 0.02;
constexpr double unconfirmed_cost = 0.3;

constexpr double sightings_to_rejoin = 3;
/// How far from its way a lost track may turn up: by its size, and by how far it went unseen.
constexpr double stray_for_size = 0.7;
constexpr double stray_for_way = 0.5;
// Beside that stray, which costs up to 1.
constexpr double turn_cost = 0.5;
constexpr double unlikeness_cost = 2.2;
constexpr double most_rejoining_cost = 1.5;
constexpr double usual_unlikeness_cost = 0.5;
/// Below this share of its size in a frame, which way an object goes is noise.
constexpr double creeping_speed = 0.03;

std::optional<double> cost_of_match(const Track& track, const Sighting& sighting,
                                    std::int64_t missed) {
  const Box predicted = track.course.box();
  const double overlap = predicted.overlap(sighting.box);
  const double surprise = track.course.surprise(sighting.box);
  const double growth = ratio_of(predicted.scale(), sighting.box.scale());
  if (overlap < sure_overlap && (surprise > squared(gate) || growth > most_size_ratio))
    return std::nullopt;
  return 1 - overlap + surprise_cost * surprise + (growth - 1) / 2 +
         missed_frame_cost * static_cast<double>(missed) +
         (track.is_confirmed() ? 0 : unconfirmed_cost) + (1 - sighting.weight) / 2;
}

/// From a point to the way that a lost track would have gone, on which it may have stopped.
double distance_from_way(const Track& lost, const Box& box, double frames) {
  std::array<double, 2> way{}, offset{};
  for (const int axis : axes) {
    way[axis] = lost.course.along[axis].speed * frames;
    offset[axis] = box.centre(axis) - lost.last_box.centre(axis);
  }
  const double length = squared(way[0]) + squared(way[1]);
  const double share =
      length > 0 ? std::clamp((way[0] * offset[0] + way[1] * offset[1]) / length, 0.5, 1.0) : 0;
  return std::sqrt(squared(offset[0] - share * way[0]) + squared(offset[1] - share * way[1]));
}

double allowed_stray(const Track& lost, double speed, double frames) {
  return stray_for_size * lost.last_box.scale() + stray_for_way * speed * frames;
}

std::optional<double> cost_of_rejoining(const Track& lost, const Track& young, bool has_looks) {
  // A track may have been thought to be in a crowd just after it had left.
  const auto gap = static_cast<double>(young.born - lost.last_seen);
  const double growth = ratio_of(lost.course.box().scale(), young.course.box().scale());
  if (gap < -2 || growth > most_size_ratio) return std::nullopt;
  const double speed = std::max(lost.course.speed(), young.course.speed());
  const double stray =
      distance_from_way(lost, young.first_box, gap) /
      allowed_stray(lost, (lost.course.speed() + young.course.speed()) / 2, std::max(gap, 0.0));
  const double turn = std::sqrt(squared(lost.course.along[0].speed - young.course.along[0].speed) +
                                squared(lost.course.along[1].speed - young.course.along[1].speed)) /
                      (speed + creeping_speed * lost.last_box.scale());
  const double unlike =
      has_looks ? unlikeness_cost * (1 - lost.look.resemblance(young.look)) - usual_unlikeness_cost
                : 0;
  const double cost = stray + turn_cost * turn + (growth - 1) + unlike;
  return stray <= 1 && cost < most_rejoining_cost ? std::optional(cost) : std::nullopt;
}

}  // namespace

void match_to_tracks(std::span<Sighting> sightings, std::span<const Track> tracks,
                     std::int64_t frame) {
  std::vector<bool> is_taken(tracks.size());
  std::vector<std::size_t> free;
  std::vector<Box> boxes;
  for (std::size_t i = 0; i < sightings.size(); ++i) {
    if (const auto track = sightings[i].track) {
      is_taken[*track] = true;
    } else {
      free.push_back(i);
      boxes.push_back(sightings[i].box);
    }
  }
  if (free.empty()) return;
  BoxIndex index(boxes);
  std::vector<Pair> pairs;
  for (std::size_t t = 0; t < tracks.size(); ++t) {
    const Track& track = tracks[t];
    const std::int64_t missed = frame - track.last_seen - 1;
    if (is_taken[t] || missed > most_frames_for_one_box) continue;
    const double reach = gate * track.course.spread(0);
    for (const BoxIndex::Found& found : index.touching(track.course.box(), reach)) {
      if (const auto cost = cost_of_match(track, sightings[free[found.index]], missed))
        pairs.push_back({*cost, t, found.index});
    }
  }
  const auto chosen = pair_off(std::move(pairs), tracks.size(), free.size());
  for (std::size_t i = 0; i < free.size(); ++i) sightings[free[i]].track = chosen[i];
}

std::vector<std::optional<std::size_t>> find_lost_selves(std::span<const Track> tracks,
                                                         std::int64_t frame, bool has_looks) {
  std::vector<std::size_t> young;
  std::vector<Box> boxes;
  for (std::size_t t = 0; t < tracks.size(); ++t) {
    const Track& track = tracks[t];
    if (track.is_confirmed() || track.last_seen < frame || track.sightings < sightings_to_rejoin)
      continue;
    young.push_back(t);
    boxes.push_back(track.first_box);
  }
  if (young.empty()) return {};
  BoxIndex index(boxes);
  std::vector<Pair> pairs;
  for (std::size_t t = 0; t < tracks.size(); ++t) {
    const Track& lost = tracks[t];
    if (!lost.is_confirmed() || lost.last_seen == frame) continue;
    const auto frames = static_cast<double>(frame - lost.last_seen);
    const Box way = lost.last_box.joined(lost.course.box());
    for (const BoxIndex::Found& found :
         index.touching(way, allowed_stray(lost, lost.course.speed(), frames))) {
      if (const auto cost = cost_of_rejoining(lost, tracks[young[found.index]], has_looks))
        pairs.push_back({*cost, t, young[found.index]});
    }
  }
  return pair_off(std::move(pairs), tracks.size(), tracks.size());
}

}  // namespace bifovea::tracking
