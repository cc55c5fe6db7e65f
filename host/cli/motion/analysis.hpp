#pragma once

#include <deque>

#include "cli/motion/outputs.hpp"

namespace bifovea::cli {

/// The stream and the tracker of one run of `bifovea motion`.
class MotionAnalysis {
 public:
  MotionAnalysis(const Device& device, const MotionJob& job, FrameFormat format);

  /// Before the first frame. `path` is for messages.
  void load_state(const std::string& path, std::string_view saved);

  /// The number of the next frame to be collected.
  [[nodiscard]] std::int64_t next_number() const { return next_number_; }
  [[nodiscard]] int pending() const { return stream_.pending(); }

  void submit(Picture picture);
  AnalysedFrame collect();

  /// These two are for when no frame is pending.
  [[nodiscard]] std::string saved_state();
  [[nodiscard]] std::string background_png();

 private:
  FrameFormat format_;
  std::deque<Picture> pictures_;  ///< Before the stream, which reads them until it is gone.
  MotionStream stream_;
  Tracker tracker_;
  std::int64_t next_number_ = 0;
};

}  // namespace bifovea::cli
