#pragma once

#include "host/cli/motion_job.hpp"
#include "host/video/frame_sink.hpp"

namespace bifovea::cli {

/// Refuses, before any work is done, outputs that cannot be written or would replace an input.
void check_motion_outputs(const MotionJob& job);

struct AnalysedFrame {
  std::int64_t number;
  Picture picture;
  MotionResult result;
  std::vector<std::int64_t> ids;
};

/// Everything that `bifovea motion` writes for each frame.
class MotionOutputs {
 public:
  MotionOutputs(const MotionJob& job, FrameFormat format, video::FrameRate rate);

  void write(const AnalysedFrame& frame);
  /// Puts the list of objects and the overlay in place, as far as they were written.
  void finish();
  /// The same after a failed write, for those that are still sound and hold a frame.
  void salvage();
  /// Gives up those that would replace an older file, as is right if a write has cut them short.
  void spare_older_files(const MotionJob& job);

 private:
  void list_objects(const AnalysedFrame& frame);

  int bits_;
  bool objects_as_json_ = false;
  bool has_written_ = false;
  std::optional<video::PngFolder> masks_;
  std::optional<video::PngFolder> raw_masks_;
  std::optional<system::PendingFile> objects_;
  std::unique_ptr<video::FrameSink> overlay_;
};

}  // namespace bifovea::cli
