#include <algorithm>
#include <bifovea/tracker.hpp>
#include <cmath>
#include <numeric>
#include <tuple>

#include <bifovea/internal/parameter_tables.hpp>
#include <bifovea/internal/saved_state.hpp>

namespace bifovea {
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
double Tracker::Axis::miss(int start, int length) const {
  const double by_start = start + extent / 2;
  const double by_end = start + length - extent / 2;
  return std::clamp(centre, std::min(by_start, by_end), std::max(by_start, by_end)) - centre;
}

double Tracker::Axis::mismatch(int start, int length) const {
  const double longer = std::max<double>(extent, length);
  const double off_centre = std::abs(start + length / 2.0 - centre);
  return (std::abs(miss(start, length)) + (off_centre + std::abs(extent - length)) / 2) / longer;
}

void Tracker::Axis::correct(int start, int length, std::int64_t sightings, bool merged) {
  const bool trusted = sightings >= sightings_to_trust;
  if (!merged)
    extent += (length - extent) * (!trusted ? 1 : length > extent ? growing_gain : shrinking_gain);
  const double error = miss(start, length);
  centre += error;
  speed += error * std::max(1.0 / static_cast<double>(sightings), least_speed_gain);
}

/// The gap allowed between the track and a box. It is widest while the speed is unknown.
double Tracker::Track::reach() const {
  const double share = sightings == 1 ? 2 : 0.5 + 0.02 * static_cast<double>(missed);
  return 4 + share * std::min(x.extent, y.extent);
}

std::optional<double> Tracker::Track::cost_of(Rect box) const {
  const double gap_x = std::abs(box.x + box.width / 2.0 - x.centre) - (box.width + x.extent) / 2;
  const double gap_y = std::abs(box.y + box.height / 2.0 - y.centre) - (box.height + y.extent) / 2;
  const double gap = std::max(gap_x, gap_y);
  const double growth = static_cast<double>(box.size().area()) / (x.extent * y.extent);
  // Across a gap, only a box of a like size can be the same object.
  if (gap > reach() || (gap > 0 && (growth > 4 || growth < 1.0 / 8))) return std::nullopt;
  return x.mismatch(box.x, box.width) + y.mismatch(box.y, box.height) +
         (sightings < sightings_to_trust ? 1 : 0) + 0.01 * static_cast<double>(missed);
}

bool Tracker::Track::hides_in(Rect box) const {
  // A far smaller track is a part of the object that had come loose, not a second object.
  return sightings >= sightings_to_trust && x.centre >= box.x && x.centre <= box.right() &&
         y.centre >= box.y && y.centre <= box.bottom() &&
         8 * x.extent * y.extent >= static_cast<double>(box.size().area());
}

Tracker::Tracker(const TrackerParameters& parameters) : parameters_(parameters) {
  check_fields(parameters);
}

// The cheapest pairs first. Objects are sorted by x so that a frame full of specks stays quick.
std::vector<std::optional<std::size_t>> Tracker::assign(std::span<const Component> objects) const {
  std::vector<std::size_t> by_x(objects.size());
  std::iota(by_x.begin(), by_x.end(), 0);
  std::sort(by_x.begin(), by_x.end(),
            [&](auto a, auto b) { return objects[a].box.x < objects[b].box.x; });
  int widest = 0;
  for (const Component& object : objects) widest = std::max(widest, object.box.width);

  std::vector<std::tuple<double, std::size_t, std::size_t>> pairs;
  for (std::size_t t = 0; t < tracks_.size(); ++t) {
    const Track& track = tracks_[t];
    const double span = track.x.extent / 2 + track.reach();
    auto next = std::partition_point(by_x.begin(), by_x.end(), [&](auto o) {
      return objects[o].box.x + widest < track.x.centre - span;
    });
    for (; next != by_x.end() && objects[*next].box.x <= track.x.centre + span; ++next) {
      if (const auto cost = track.cost_of(objects[*next].box)) pairs.emplace_back(*cost, t, *next);
    }
  }
  std::sort(pairs.begin(), pairs.end());

  std::vector<std::optional<std::size_t>> assigned(objects.size());
  std::vector<bool> taken(tracks_.size());
  for (const auto& [cost, track, object] : pairs) {
    if (taken[track] || assigned[object]) continue;
    taken[track] = true;
    assigned[object] = track;
  }
  return assigned;
}

std::vector<std::int64_t> Tracker::follow(std::span<const Component> objects) {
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
  std::vector<Track> hidden;
  std::copy_if(tracks_.begin(), tracks_.end(), std::back_inserter(hidden), [](const Track& track) {
    return track.missed > 0 && track.sightings >= sightings_to_trust;
  });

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
    const bool merged = std::any_of(hidden.begin(), hidden.end(),
                                    [&](const Track& other) { return other.hides_in(box); });
    track.x.correct(box.x, box.width, track.sightings, merged);
    track.y.correct(box.y, box.height, track.sightings, merged);
    ++track.sightings;
    ids.push_back(track.id);
  }

  std::erase_if(tracks_, [&](const Track& track) {
    return track.missed > parameters_.most_missed_frames ||
           (track.sightings < sightings_to_trust && track.missed > track.sightings);
  });
  return ids;
}

// The payload is the next id, the frames seen, and then each track as nine 8-byte numbers.
std::string Tracker::save() const {
  std::string payload(bytes_of(next_id_));
  payload += bytes_of(frames_seen_);
  for (const Track& track : tracks_) payload += bytes_of(track);
  return seal(tracks_kind, tracks_version, payload);
}

void Tracker::load(std::string_view saved) {
  std::string_view payload = unseal(saved, tracks_kind, tracks_version);
  const auto next_id = take_value<std::int64_t>(payload);
  const auto frames_seen = take_value<std::int64_t>(payload);
  // Far from overflow, however long the run goes on.
  const auto is_count = [](std::int64_t count) {
    return count >= 0 && count <= std::int64_t{1} << 60;
  };
  const auto is_usable = [](const Axis& axis) {
    return axis.extent >= 1 && std::abs(axis.centre) + std::abs(axis.speed) + axis.extent < 1e18;
  };
  bool sound = next_id >= 1 && is_count(next_id) && is_count(frames_seen);
  std::vector<Track> tracks;
  for (std::int64_t last_id = 0; sound && !payload.empty(); last_id = tracks.back().id) {
    const auto track = tracks.emplace_back(take_value<Track>(payload));
    sound = track.id > last_id && track.id < next_id && is_usable(track.x) && is_usable(track.y) &&
            track.sightings >= 1 && is_count(track.sightings) && is_count(track.missed);
  }
  if (!sound) throw FileError("the saved tracks are damaged");
  next_id_ = next_id;
  frames_seen_ = frames_seen;
  tracks_ = std::move(tracks);
}

}  // namespace bifovea
