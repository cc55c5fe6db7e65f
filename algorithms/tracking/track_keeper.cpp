#include "tracking/track_keeper.hpp"

#include "tracking/blob_reading.hpp"
#include "tracking/matching.hpp"

namespace bifovea::tracking {
namespace {

constexpr double evidence_to_confirm = 5;
constexpr double most_early_misses = 2;
constexpr double size_gain = 0.25;
/// How many times the usual error a box has that was fitted in a crowd, or only guessed.
constexpr double crowd_doubt = 1.5;
constexpr double covered_doubt = 4;
/// A frame behind another object counts for this much of a missed one.
constexpr double covered_share = 0.33;
/// In its own sizes, how far a blob must go to be an object. A far smaller one than is usual there
/// must go further, in the usual sizes.
constexpr double least_travel = 0.8;
constexpr double small_share = 0.4;
constexpr double small_travel = 2;
/// In the frame's size, so that someone close to the camera need not cross half the picture.
constexpr double ample_travel = 0.07;

/// Both edges must have gone the same way, so what only flutters or fades has gone nowhere.
double travel_of(const Track& track) {
  double total = 0;
  for (const int axis : axes) {
    const double low = track.last_box.low[axis] - track.first_box.low[axis];
    const double high = track.last_box.high[axis] - track.first_box.high[axis];
    if (low * high > 0) total += std::min(squared(low), squared(high));
  }
  return std::sqrt(total);
}

}  // namespace

std::vector<TrackedFrame> TrackKeeper::update(std::span<const Detection> detections) {
  constexpr double remembered_scores = 1000;
  for (const Detection& detection : detections) {
    now_.scores_seen = std::min(now_.scores_seen + 1, remembered_scores);
    now_.usual_score += (detection.score - now_.usual_score) / now_.scores_seen;
  }
  advance();
  std::vector<Sighting> sightings;
  sightings.reserve(detections.size());
  for (const Detection& detection : detections) {
    const double share =
        now_.usual_score > 0 ? std::clamp(detection.score / now_.usual_score, 0.0, 1.0) : 1;
    sightings.push_back({.box = Box::of(detection), .weight = squared(share)});
  }
  match_to_tracks(sightings, tracks_, now_.frame);
  return take(sightings, nullptr);
}

std::vector<TrackedFrame> TrackKeeper::update(const Observation& observation) {
  advance();
  const Scene scene{observation.foreground, now_.sizes, now_.frame};
  return take(read_blobs(observation.objects, scene, tracks_), &observation.foreground);
}

std::vector<TrackedFrame> TrackKeeper::skip_to(std::int64_t frame) {
  std::vector<TrackedFrame> released;
  while (frames_seen() < frame && !tracks_.empty())
    std::ranges::move(update(std::span<const Detection>()), std::back_inserter(released));
  if (frames_seen() == frame) return released;
  std::ranges::move(flush(), std::back_inserter(released));
  now_.frame = frame - 1;
  now_.next_released = frame;
  return released;
}

void TrackKeeper::advance() {
  was_updated_ = true;
  ++now_.frame;
  for (Track& track : tracks_) track.course.advance();
}

void TrackKeeper::extend(Track& track, const Sighting& sighting) const {
  if (sighting.kind == Sighting::covered) {
    ++track.frames_covered;
    track.course.correct(sighting.box, covered_doubt);
    if (track.path.end() == now_.frame) track.path.steps.push_back({sighting.box, 0});
    return;
  }
  if (track.sightings > 0) {
    track.course.correct(sighting.box, sighting.kind == Sighting::crowded ? crowd_doubt : 1);
    const double gain = std::max(1 / static_cast<double>(track.sightings + 1), size_gain);
    for (const int axis : axes) {
      double& extent = track.course.along[axis].extent;
      extent += gain * (sighting.box.extent(axis) - extent);
    }
  }
  track.see(now_.frame, {sighting.box, 1});
  ++track.sightings;
  track.evidence += sighting.weight;
}

std::vector<TrackedFrame> TrackKeeper::take(std::span<const Sighting> sightings,
                                            const Foreground* foreground) {
  for (const Sighting& sighting : sightings) {
    if (!sighting.track) {
      Track& track = tracks_.emplace_back();
      track.born = track.last_seen = track.path.start = now_.frame;
      track.course = Course::from(sighting.box);
      track.first_box = track.last_outline = sighting.box;
      if (foreground != nullptr) track.look = Look::of(*foreground, sighting.box);
    }
    extend(sighting.track ? tracks_[*sighting.track] : tracks_.back(), sighting);
  }
  rejoin(foreground != nullptr);
  for (Track& track : tracks_) {
    if (!track.is_confirmed() && is_convincing(track, foreground)) track.id = now_.next_id++;
    if (track.is_confirmed() && has_ended(track)) ended_.push_back(track);
  }
  std::erase_if(tracks_, [&](const Track& track) { return has_ended(track); });

  std::vector<TrackedFrame> released;
  while (now_.next_released <= now_.frame - parameters_.delay_frames ||
         is_settled(now_.next_released))
    released.push_back(release());
  return released;
}

void TrackKeeper::rejoin(bool has_looks) {
  const auto selves = find_lost_selves(tracks_, now_.frame, has_looks);
  for (std::size_t i = 0; i < selves.size(); ++i) {
    if (!selves[i]) continue;
    Track &young = tracks_[i], &lost = tracks_[*selves[i]];
    for (std::int64_t frame = std::max({young.path.start, lost.path.start, lost.last_seen + 1});
         frame < young.path.end(); ++frame)
      lost.see(frame, young.path.at(frame));
    lost.course = young.course;
    young.sightings = 0;
  }
  std::erase_if(tracks_, [](const Track& track) { return track.sightings == 0; });
}

bool TrackKeeper::is_convincing(const Track& track, const Foreground* foreground) const {
  if (track.evidence < evidence_to_confirm || track.last_seen < now_.frame) return false;
  if (foreground == nullptr) return true;
  const Box box = track.course.box();
  const auto usual = now_.sizes.usual_at(box, foreground->frame);
  const bool is_small = usual && box.area() < small_share * usual->box.area();
  const double frame_scale = std::sqrt(static_cast<double>(foreground->frame.area()));
  return travel_of(track) >=
         (is_small ? small_travel * usual->box.scale()
                   : std::min(least_travel * box.scale(), ample_travel * frame_scale));
}

bool TrackKeeper::has_ended(const Track& track) const {
  const auto missed = static_cast<double>(now_.frame - track.last_seen);
  if (!track.is_confirmed())
    return missed > std::min<double>(most_early_misses, parameters_.most_missed_frames);
  return missed - (1 - covered_share) * static_cast<double>(track.frames_covered) >
         parameters_.most_missed_frames;
}

bool TrackKeeper::is_settled(std::int64_t frame) const {
  return frame <= now_.frame && std::ranges::all_of(tracks_, [&](const Track& track) {
           return track.born > frame ||
                  (track.is_confirmed() && track.last_seen >= frame + Path::smoothing_frames);
         });
}

TrackedFrame TrackKeeper::release() {
  TrackedFrame released{now_.next_released++, {}};
  const std::int64_t frame = released.number;
  released.boxes.reserve(tracks_.size());
  const auto report = [&](Track& track, std::int64_t end) {
    if (track.is_confirmed() && track.path.start <= frame && frame < end) {
      const Box box = track.path.smoothed(frame);
      released.boxes.push_back({track.id, box.low[0], box.low[1], box.extent(0), box.extent(1),
                                track.path.at(frame).is_seen != 0});
    }
    track.path.forget_before(frame);
  };
  for (Track& track : tracks_) report(track, track.path.end());
  for (Track& track : ended_) report(track, std::min(track.last_seen + 1, track.path.end()));
  std::erase_if(ended_, [&](const Track& track) {
    if (track.last_seen < frame) released.ended.push_back(track.id);
    return track.last_seen < frame;
  });
  std::ranges::sort(released.boxes, {}, &TrackedBox::id);
  std::ranges::sort(released.ended);
  return released;
}

std::vector<TrackedFrame> TrackKeeper::flush() {
  std::vector<TrackedFrame> released;
  while (now_.next_released <= now_.frame) released.push_back(release());
  return released;
}

void TrackKeeper::end_tracks() {
  for (Track& track : tracks_) {
    if (track.is_confirmed()) ended_.push_back(std::move(track));
  }
  tracks_.clear();
  now_.sizes = {};
}

}  // namespace bifovea::tracking
