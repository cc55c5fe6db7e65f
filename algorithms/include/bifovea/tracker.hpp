// Follows objects from frame to frame, on the host. See docs/guide/tracking.md.
//
//     for (const TrackedFrame& tracked : tracker.update(detector.observe(queue, frame))) ...
//     for (const TrackedFrame& tracked : tracker.flush()) ...  // After the last frame.
#pragma once

#include <bifovea/tracks.hpp>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace bifovea {

struct TrackerParameters {
  int most_missed_frames = 30;  ///< How long a hidden object keeps its id.
  int delay_frames = 30;        ///< The longest that update() holds a frame back.
};

class Tracker {
 public:
  explicit Tracker(const TrackerParameters& parameters = {});
  Tracker(const Tracker& other);
  Tracker& operator=(const Tracker& other);
  Tracker(Tracker&& other) noexcept;
  Tracker& operator=(Tracker&& other) noexcept;
  ~Tracker();

  /// Takes the next frame, and returns the frames whose tracks are now settled, oldest first. Each
  /// frame is returned once. Ids count from 1, and none is used again.
  std::vector<TrackedFrame> update(const Observation& observation);
  /// The same for a detector's boxes. Frames count from 0. With a later `number`, the frames
  /// between had no box; those that have no track either may be left out of the results.
  std::vector<TrackedFrame> update(std::span<const Detection> detections,
                                   std::optional<std::int64_t> number = {});
  /// The frames that are still held back, as they stand.
  std::vector<TrackedFrame> flush();

  /// Gives each of the next frame's objects an id at once, even a speck or a merged pair. These ids
  /// have nothing to do with those of update().
  std::vector<std::int64_t> follow(std::span<const Component> objects);

  /// Ends every track, as when the video cuts to another view. Frames and ids go on counting.
  void end_tracks();

  /// The frames given to update() or to follow(), whichever has had more.
  [[nodiscard]] std::int64_t frames_seen() const;

  /// These save and restore the state. Its bytes may be appended to a BackgroundModel's, and both
  /// can load the result.
  [[nodiscard]] std::string save() const;
  void load(std::string_view saved);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace bifovea
