// Saves each burst of motion as a video of its own. See docs/guide/tracking.md.
//
//     ClipRecorder clips("clips", video.info().rate);
//     clips.add(frame.image, frame.time, !objects.empty());
//     clips.close();  // After the last frame.
#pragma once

#include <bifovea/video.hpp>
#include <vector>

namespace bifovea {

struct ClipOptions {
  double lead_seconds = 2;  ///< Before the motion, up to 60. These frames wait in memory.
  double tail_seconds = 2;  ///< After it. Motion within the tail belongs to the same clip.
  std::string ending = ".mp4";
  /// Whether a clip is named by the clock, in UTC, and not by its time in the video.
  bool is_live = false;

  /// Throws a ParameterError that names what is out of range.
  void validate() const;
};

/// A clip is named by the time at which its motion began, and appears when it is complete. None
/// replaces a file. Every failure to write is a FileError, and loses only the clip that is open.
class ClipRecorder {
 public:
  /// Makes the folder.
  ClipRecorder(const std::filesystem::path& folder, FrameRate rate,
               const ClipOptions& options = {});
  ClipRecorder(ClipRecorder&& other) noexcept;
  ClipRecorder& operator=(ClipRecorder&& other) noexcept;
  ~ClipRecorder();

  /// Takes every frame, with its time in seconds. Motion must last three frames to start a clip.
  /// Returns the clip that is now complete, if any.
  std::optional<std::filesystem::path> add(Picture frame, double time, bool has_motion);
  /// Completes the clip that is open. Without this call, that one is dropped.
  std::optional<std::filesystem::path> close();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace bifovea
