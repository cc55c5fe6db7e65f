#pragma once

#include <deque>

#include "cli/motion/analysed_frame.hpp"
#include "cli/motion/job.hpp"
#include "cli/motion/overlay.hpp"

namespace bifovea::cli {

/// What is written of one input's confirmed tracks. They come late, so each frame waits here for
/// its own.
class TrackOutputs {
 public:
  /// `overlay` may be null.
  TrackOutputs(Outputs& files, const MotionJob& job, const MotionFiles& own, RowFile& events,
               Overlay* overlay);

  [[nodiscard]] TrackCounter& counter() { return counter_; }
  [[nodiscard]] const TrackCounter& counter() const { return counter_; }
  [[nodiscard]] std::int64_t last_id() const { return last_id_; }

  void start(const VideoInfo& input);
  void add(const AnalysedFrame& frame);
  /// With the frames that were held back. If a saved state keeps them, only the overlay gets them.
  void finish(const std::vector<TrackedFrame>& last, bool are_kept);

 private:
  struct Waiting {
    std::int64_t number;
    double time;
    std::optional<HostImage<Rgb>> drawn;
  };

  void write(const TrackedFrame& frame);
  void draw(const TrackedFrame& frame);

  bool names_input_;
  RowFile mot_;
  RowFile& events_;
  Overlay* overlay_;
  TrackCounter counter_;
  VideoInfo input_;
  std::deque<Waiting> waiting_;
  std::int64_t last_id_ = 0;
};

}  // namespace bifovea::cli
