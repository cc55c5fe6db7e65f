#pragma once

#include <bifovea/internal/motion_cameras.hpp>

#include "cli/motion/outputs.hpp"

namespace bifovea::cli {

/// The detector and the tracker of one input.
class MotionAnalysis {
 public:
  /// `alike` is as for Cameras::take_seat().
  MotionAnalysis(motion::Cameras& cameras, const Device& device, const MotionJob& job,
                 FrameFormat format, std::size_t alike);

  /// These are for before the first frame. `path` is for messages.
  void ignore(const std::string& mask_path);
  void load_state(const std::string& path, std::string_view saved);

  [[nodiscard]] FrameFormat format() const { return format_; }
  [[nodiscard]] std::int64_t next_number() const { return tracker_.frames_seen(); }

  /// A frame of another format gets a new model and new tracks.
  AnalysedFrame run(video::FedFrame frame);

  /// What the tracker still holds back, which it goes on holding.
  [[nodiscard]] std::vector<TrackedFrame> last_frames() const { return Tracker(tracker_).flush(); }
  [[nodiscard]] std::string saved_state();
  [[nodiscard]] Picture background();

 private:
  motion::Cameras& cameras_;
  const MotionJob& job_;
  Queue queue_;
  FrameFormat format_;
  std::optional<motion::Cameras::Seat> seat_;
  Tracker tracker_;
  std::optional<HostImage<std::uint8_t>> ignored_;
};

MotionParameters parameters_of(const MotionJob& job, FrameFormat format);

}  // namespace bifovea::cli
