#pragma once

#include <condition_variable>

#include <mutex>
#include <thread>

#include <bifovea/platform/files.hpp>
#include <bifovea/platform/processes.hpp>

#include "video/ffmpeg_log.hpp"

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

  /// Waits for its end, and returns whether it succeeded.
  bool finish();

  /// The size of its next frame as decoded, if it says.
  std::optional<Size> take_frame_size();
  [[nodiscard]] FfmpegLog log() const;
  /// Its errors, for a message.
  [[nodiscard]] std::string complaint() const;

 private:
  void read_log();

  std::unique_ptr<system::Child> child_;
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  FfmpegLog log_;
  bool reports_sizes_ = true;
  std::thread log_reader_;
};

}  // namespace bifovea::video
