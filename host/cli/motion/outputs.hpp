#pragma once

#include "cli/motion/object_listing.hpp"
#include "video/frame_sink.hpp"

namespace bifovea::cli {

/// Everything that `bifovea motion` writes for one input.
class MotionOutputs {
 public:
  /// Refuses, before any work is done, outputs that cannot be written or would replace an input.
  MotionOutputs(Outputs& files, ObjectListing& objects, const MotionJob& job, MotionFiles own);

  [[nodiscard]] const MotionFiles& paths() const { return own_; }

  /// Once the first frame is known.
  void start(const VideoInfo& input);
  void write(const AnalysedFrame& frame);
  /// After these they may be committed.
  void finish_frames();
  void write_background(const Picture& background);
  void write_state(std::string saved) { files_.write(own_.save_state.value(), std::move(saved)); }

 private:
  Outputs& files_;
  ObjectListing& objects_;
  MotionFiles own_;
  VideoInfo input_;
  std::string background_ending_;
  FileSeries* masks_ = nullptr;
  FileSeries* raw_masks_ = nullptr;
  FileSeries* overlay_frames_ = nullptr;
  system::PendingFile* overlay_file_ = nullptr;
  std::unique_ptr<video::FrameSink> overlay_video_;
};

}  // namespace bifovea::cli
