#pragma once

#include <bifovea/platform/files.hpp>

#include "cli/motion/job.hpp"
#include "cli/outputs/outputs.hpp"
#include "video/frame_sink.hpp"

namespace bifovea::cli {

struct AnalysedFrame {
  std::int64_t number;
  Picture picture;
  MotionResult result;
  std::vector<std::int64_t> ids;
};

/// Everything that `bifovea motion` writes for each frame.
class MotionOutputs {
 public:
  /// Refuses, before any work is done, outputs that cannot be written or would replace an input.
  MotionOutputs(Outputs& files, const MotionJob& job);

  /// Once the first frame is known.
  void start(FrameFormat format, video::FrameRate rate);
  void write(const AnalysedFrame& frame);
  /// After this they may be committed.
  void finish();

 private:
  void list_objects(const AnalysedFrame& frame);

  Outputs& files_;
  const MotionJob& job_;
  int bits_ = 8;
  bool objects_as_json_ = false;
  FileSeries* masks_ = nullptr;
  FileSeries* raw_masks_ = nullptr;
  FileSeries* overlay_frames_ = nullptr;
  system::PendingFile* objects_ = nullptr;
  std::unique_ptr<video::FrameSink> overlay_video_;
};

}  // namespace bifovea::cli
