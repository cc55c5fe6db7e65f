#pragma once

#include <bifovea/clip_recorder.hpp>

#include "cli/motion/object_listing.hpp"
#include "cli/motion/track_outputs.hpp"

namespace bifovea::cli {

/// Everything that `bifovea motion` writes for one input.
class MotionOutputs {
 public:
  /// Refuses, before any work is done, outputs that cannot be written or would replace an input.
  MotionOutputs(Outputs& files, ObjectListing& objects, RowFile& events, const MotionJob& job,
                MotionFiles own);

  [[nodiscard]] const MotionFiles& paths() const { return own_; }
  /// Nothing unless the job confirms tracks.
  [[nodiscard]] std::optional<TrackOutputs>& tracks() { return tracks_; }
  [[nodiscard]] const std::vector<std::string>& clips() const { return clips_; }

  /// Once the first frame is known.
  void start(const VideoInfo& input);
  void write(const AnalysedFrame& frame);
  /// After these they may be committed. `last` are the frames that the tracker held back.
  void finish_frames(const std::vector<TrackedFrame>& last);
  void write_background(const Picture& background);
  void write_state(std::string saved);

 private:
  void note_clip(const std::optional<std::filesystem::path>& clip);

  Outputs& files_;
  ObjectListing& objects_;
  MotionFiles own_;
  ClipOptions clip_options_;
  VideoInfo input_;
  std::string background_ending_;
  FileSeries* masks_ = nullptr;
  FileSeries* raw_masks_ = nullptr;
  std::optional<Overlay> overlay_;
  std::optional<TrackOutputs> tracks_;
  std::optional<ClipRecorder> recorder_;
  std::vector<std::string> clips_;
};

}  // namespace bifovea::cli
