#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "host/video/frame_source.hpp"

namespace bifovea::video {

/// A running ffmpeg, and what it has logged. The log is read on a thread of its own, since ffmpeg
/// would block on a full pipe.
class Ffmpeg {
 public:
  /// If ffmpeg is missing, throws a FileError that starts with `job` and ends with `without`.
  Ffmpeg(std::vector<std::string> words, const std::string& job, const char* without,
         const system::StopFlag* stop);
  Ffmpeg(const Ffmpeg&) = delete;
  Ffmpeg& operator=(const Ffmpeg&) = delete;
  ~Ffmpeg();

  [[nodiscard]] system::Child& child() const { return *child_; }

  /// Waits for its end, and returns what went wrong, if anything did.
  std::optional<std::string> finish(bool errors_are_fatal);

  /// These need its showinfo filter. The size of its next frame as decoded, if it says.
  std::optional<Size> take_frame_size();
  [[nodiscard]] FrameRate rate() const;
  [[nodiscard]] double seconds() const;

 private:
  void note_line(const std::string& line);

  std::unique_ptr<system::Child> child_;
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Size> sizes_;
  bool reports_sizes_ = true;
  bool decoding_ = false;
  bool error_while_decoding_ = false;
  std::string errors_;
  FrameRate rate_;
  double seconds_ = 0;
  std::thread log_reader_;
};

}  // namespace bifovea::video
