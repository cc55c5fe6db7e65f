#pragma once

#include <bifovea/tracker.hpp>

#include "tracking/size_map.hpp"
#include "tracking/track.hpp"

namespace bifovea::tracking {

/// Starts, confirms and ends tracks, and holds each frame back until its boxes are settled.
class TrackKeeper {
 public:
  explicit TrackKeeper(const TrackerParameters& parameters) : parameters_(parameters) {}

  std::vector<TrackedFrame> update(std::span<const Detection> detections);
  std::vector<TrackedFrame> update(const Observation& observation);
  /// The frames before this one have no detection.
  std::vector<TrackedFrame> skip_to(std::int64_t frame);
  std::vector<TrackedFrame> flush();
  void end_tracks();

  [[nodiscard]] std::int64_t frames_seen() const { return now_.frame + 1; }

  /// Nothing if it was never updated.
  [[nodiscard]] std::string save() const;
  /// Into a new keeper. Its next frame is `first_frame` at the earliest.
  void load(std::string_view saved, std::int64_t first_frame);

 private:
  /// It has no padding, and is saved as it lies.
  struct Progress {
    std::int64_t frame = -1, next_released = 0;
    std::int64_t next_id = 1;
    double usual_score = 0, scores_seen = 0;
    SizeMap sizes;
  };

  void advance();
  /// `foreground` is null for a detector's boxes.
  std::vector<TrackedFrame> take(std::span<const Sighting> sightings, const Foreground* foreground);
  void extend(Track& track, const Sighting& sighting) const;
  void rejoin(bool has_looks);
  [[nodiscard]] bool is_convincing(const Track& track, const Foreground* foreground) const;
  [[nodiscard]] bool has_ended(const Track& track) const;
  [[nodiscard]] bool is_settled(std::int64_t frame) const;
  TrackedFrame release();

  TrackerParameters parameters_;
  Progress now_;
  std::vector<Track> tracks_;
  std::vector<Track> ended_;  ///< Confirmed, and with steps still to report.
  bool was_updated_ = false;
};

}  // namespace bifovea::tracking
