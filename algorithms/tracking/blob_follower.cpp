#include "tracking/blob_follower.hpp"

#include <bifovea/internal/saved_state.hpp>

#include "tracking/box_index.hpp"
#include "tracking/pairing.hpp"

namespace bifovea::tracking {
namespace {

constexpr std::string_view tracks_kind = "tracks";
constexpr int tracks_version = 1;

/// A track seen fewer times may be a speck: it yields to older ones, and ends soon once missed.
constexpr std::int64_t sightings_to_trust = 4;
constexpr double least_speed_gain = 0.2;
constexpr double growing_gain = 0.5;
constexpr double shrinking_gain = 0.1;  ///< Slow, as an object that shrinks is mostly being hidden.

}  // namespace

// How far the track must move to cover the box or to lie in it. So a box that is cut short by
// something in front, or that holds a second object too, does not pull the track off its course.
double BlobFollower::Axis::miss(int start, int length) const {
  const double by_start = start + extent / 2;
  const double by_end = start + length - extent / 2;
  return std::clamp(centre, std::min(by_start, by_end), std::max(by_start, by_end)) - centre;
}

double BlobFollower::Axis::mismatch(int start, int length) const {
  const double longer = std::max<double>(extent, length);
  const double off_centre = std::abs(start + length / 2.0 - centre);
  return (std::abs(miss(start, length)) + (off_centre + std::abs(extent - length)) / 2) / longer;
}

void BlobFollower::Axis::correct(int start, int length, std::int64_t sightings, bool merged) {
  const bool trusted = sightings >= sightings_to_trust;
  if (!merged)
    extent += (length - extent) * (!trusted ? 1 : length > extent ? growing_gain : shrinking_gain);
  const double error = miss(start, length);
  centre += error;
  speed += error * std::max(1.0 / static_cast<double>(sightings), least_speed_gain);
}

/// The gap allowed between the track and a box. It is widest while the speed is unknown.
double BlobFollower::Track::reach() const {
  const double share = sightings == 1 ? 2 : 0.5 + 0.02 * static_cast<double>(missed);
  return 4 + share * std::min(x.extent, y.extent);
}

std::optional<double> BlobFollower::Track::cost_of(Rect box) const {
  const double gap_x = std::abs(box.x + box.width / 2.0 - x.centre) - (box.width + x.extent) / 2;
  const double gap_y = std::abs(box.y + box.height / 2.0 - y.centre) - (box.height + y.extent) / 2;
  const double gap = std::max(gap_x, gap_y);
  const double growth = static_cast<double>(box.size().area()) / (x.extent * y.extent);
  // Across a gap, only a box of a like size can be the same object.
  if (gap > reach() || (gap > 0 && (growth > 4 || growth < 1.0 / 8))) return std::nullopt;
  return x.mismatch(box.x, box.width) + y.mismatch(box.y, box.height) +
         (sightings < sightings_to_trust ? 1 : 0) + 0.01 * static_cast<double>(missed);
}

bool BlobFollower::Track::hides_in(Rect box) const {
  // A far smaller track is a part of the object that had come loose, not a second object.
  return sightings >= sightings_to_trust && x.centre >= box.x && x.centre <= box.right() &&
         y.centre >= box.y && y.centre <= box.bottom() &&
         8 * x.extent * y.extent >= static_cast<double>(box.size().area());
}

std::vector<std::optional<std::size_t>> BlobFollower::assign(
    std::span<const Component> objects) const {
  BoxIndex index(boxes_of(objects));
  std::vector<Pair> pairs;
  for (std::size_t t = 0; t < tracks_.size(); ++t) {
    const Track& track = tracks_[t];
    // A pixel more, so that rounding loses no box at the very limit.
    for (const BoxIndex::Found& found : index.touching(track.box(), track.reach() + 1)) {
      if (const auto cost = track.cost_of(objects[found.index].box))
        pairs.push_back({*cost, t, found.index});
    }
  }
  return pair_off(std::move(pairs), tracks_.size(), objects.size());
}

std::vector<std::int64_t> BlobFollower::follow(std::span<const Component> objects) {
  for (const Component& object : objects) {
    if (object.box.empty()) throw ParameterError("an object's box is empty");
  }
  ++frames_seen_;
  for (Track& track : tracks_) {
    track.x.centre += track.x.speed;
    track.y.centre += track.y.speed;
    ++track.missed;
  }
  const auto assigned = assign(objects);
  for (const auto& track : assigned) {
    if (track) tracks_[*track].missed = 0;
  }
  std::vector<std::size_t> hidden;
  std::vector<Box> hidden_boxes;
  for (std::size_t t = 0; t < tracks_.size(); ++t) {
    if (tracks_[t].missed == 0 || tracks_[t].sightings < sightings_to_trust) continue;
    hidden.push_back(t);
    hidden_boxes.push_back(tracks_[t].box());
  }
  BoxIndex hidden_index(hidden_boxes);

  std::vector<std::int64_t> ids;
  for (std::size_t i = 0; i < objects.size(); ++i) {
    const Rect box = objects[i].box;
    if (!assigned[i]) {
      ids.push_back(next_id_);
      tracks_.push_back({next_id_++,
                         {box.x + box.width / 2.0, 0, 1.0 * box.width},
                         {box.y + box.height / 2.0, 0, 1.0 * box.height},
                         1,
                         0});
      continue;
    }
    Track& track = tracks_[*assigned[i]];
    const bool merged = std::ranges::any_of(
        hidden_index.touching(Box::of(box)),
        [&](const BoxIndex::Found& found) { return tracks_[hidden[found.index]].hides_in(box); });
    track.x.correct(box.x, box.width, track.sightings, merged);
    track.y.correct(box.y, box.height, track.sightings, merged);
    ++track.sightings;
    ids.push_back(track.id);
  }

  std::erase_if(tracks_, [&](const Track& track) {
    return track.missed > most_missed_frames_ ||
           (track.sightings < sightings_to_trust && track.missed > track.sightings);
  });
  return ids;
}

// The payload is the next id, the frames seen, and then each track as nine 8-byte numbers.
std::string BlobFollower::save() const {
  std::string payload(bytes_of(next_id_));
  payload += bytes_of(frames_seen_);
  for (const Track& track : tracks_) payload += bytes_of(track);
  return seal(tracks_kind, tracks_version, payload);
}

void BlobFollower::load(std::string_view saved) {
  std::string_view payload = unseal(saved, tracks_kind, tracks_version);
  const auto next_id = take_value<std::int64_t>(payload);
  const auto frames_seen = take_value<std::int64_t>(payload);
  const auto is_usable = [](const Axis& axis) {
    return axis.extent >= 1 && std::abs(axis.centre) + std::abs(axis.speed) + axis.extent < 1e18;
  };
  bool sound = next_id >= 1 && is_saved_count(next_id) && is_saved_count(frames_seen);
  std::vector<Track> tracks;
  for (std::int64_t last_id = 0; sound && !payload.empty(); last_id = tracks.back().id) {
    const auto track = tracks.emplace_back(take_value<Track>(payload));
    sound = track.id > last_id && track.id < next_id && is_usable(track.x) && is_usable(track.y) &&
            track.sightings >= 1 && is_saved_count(track.sightings) && is_saved_count(track.missed);
  }
  if (!sound) throw FileError("the saved tracks are damaged");
  next_id_ = next_id;
  frames_seen_ = frames_seen;
  tracks_ = std::move(tracks);
}

}  // namespace bifovea::tracking
