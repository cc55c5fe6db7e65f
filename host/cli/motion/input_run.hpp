// Each input of `bifovea motion` is followed by a thread of its own, so that none waits for
// another.
#pragma once

#include <future>

#include "cli/common/console.hpp"
#include "cli/common/timings.hpp"
#include "cli/motion/analysis.hpp"

namespace bifovea::cli {

/// What the inputs' threads have in common: the device, which the first to have a frame opens, and
/// the count of frames.
class MotionSession {
 public:
  MotionSession(const MotionJob& job, const CommonOptions& common, Timings& timings,
                std::size_t at_once);

  [[nodiscard]] const MotionJob& job() const { return job_; }

  /// Starts the feed, which has its first frame, and builds its analysis meanwhile.
  std::unique_ptr<MotionAnalysis> join(video::Feed& feed);
  void count_frame();

  /// These are for when the threads have ended. There is no device if no input had a frame.
  [[nodiscard]] const std::optional<Device>& device() const { return device_; }
  [[nodiscard]] double frames_per_second() const { return frames_per_second_; }

 private:
  void open_device();

  const MotionJob& job_;
  const CommonOptions& common_;
  Timings& timings_;
  std::size_t at_once_;

  std::mutex device_mutex_;
  std::future<Device> early_device_;
  std::optional<Device> device_;
  std::optional<motion::Cameras> cameras_;

  std::mutex mutex_;
  std::vector<FrameFormat> unseated_;
  std::size_t expected_frames_ = 0;
  std::optional<ProgressBar> progress_;
  detail::Stopwatch running_, since_shown_;
  std::int64_t frames_ = 0;
  double frames_per_second_ = 0;
};

struct InputOutcome {
  VideoInfo video;
  std::int64_t frames = 0;
  std::int64_t objects = 0;
  std::int64_t last_id = 0;
  std::int64_t next_number = 0;
  bool has_ended = false;      ///< With its last frame.
  std::exception_ptr failure;  ///< Of the input itself. With neither, it was stopped.
};

/// Throws only what ends the whole run: the failure of an output or of the device.
InputOutcome follow_input(const std::string& input, const video::FeedOptions& options,
                          MotionSession& session, MotionOutputs& outputs, system::StopFlag& stop);

}  // namespace bifovea::cli
