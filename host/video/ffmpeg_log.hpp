#pragma once

#include <deque>

#include "video/frame_source.hpp"

namespace bifovea::video {

/// What ffmpeg has said so far. The facts about frames need its showinfo filter.
struct FfmpegLog {
  void note_line(const std::string& line);

  /// The average, which for a variable rate is not the one that its filters are given.
  [[nodiscard]] FrameRate rate() const;

  std::deque<Size> frame_sizes;  ///< As decoded, of frames not yet taken.
  std::int64_t frames = 0;
  /// The first frame after an error in decoding. Errors before any frame do not count, since a
  /// recording may start between key frames.
  std::optional<std::int64_t> damaged_frame;
  bool truncated = false;
  bool is_text = false;  ///< ffmpeg would render a text file as a film.
  bool has_16_bit_pixels = false;
  std::string errors;
  double seconds = 0;
  FrameRate nominal_rate;
  double average_rate = 0;
};

}  // namespace bifovea::video
