#pragma once

#include <chrono>

#include "video/ffmpeg/libraries.hpp"
#include "video/with_ffmpeg.hpp"

namespace bifovea::ffmpeg {

/// Breaks off FFmpeg's waits: at a request to stop, or when a source has been silent for too long.
class Watchdog {
 public:
  Watchdog(const system::StopFlag& stop, std::optional<double> timeout)
      : stop_(stop), timeout_(timeout) {}

  [[nodiscard]] AVIOInterruptCB callback();
  /// Call it before a wait, and whenever something has come.
  void renew() { since_ = std::chrono::steady_clock::now(); }
  [[nodiscard]] bool has_barked();
  /// Throws system::Stopped if that was asked for. Else it says so if the time has run out.
  [[nodiscard]] std::optional<std::string> verdict() const;

 private:
  const system::StopFlag& stop_;
  std::optional<double> timeout_;
  std::chrono::steady_clock::time_point since_ = std::chrono::steady_clock::now();
  bool has_timed_out_ = false;
};

/// The one file, pipe or address that a demuxer may read. To the demuxer a failure is the end, so
/// that it hands over the frames that it has.
class ByteStream {
 public:
  /// `input` and `watchdog` must outlive it.
  ByteStream(video::FfmpegInput& input, Watchdog& watchdog);
  ByteStream(const ByteStream&) = delete;
  ByteStream& operator=(const ByteStream&) = delete;
  ~ByteStream();

  /// Returns FFmpeg's status.
  int open();

  [[nodiscard]] AVIOContext* context() const { return ours_; }
  [[nodiscard]] std::optional<std::int64_t> stated_length() const { return length_; }
  /// Its first bytes, and the last few of those that were read most lately.
  [[nodiscard]] std::string_view head() const { return head_; }
  [[nodiscard]] std::string_view tail() const { return tail_; }
  /// Why it has ended too soon, if it has.
  [[nodiscard]] const std::optional<std::string>& failure() const { return failure_; }

 private:
  int read(std::span<std::uint8_t> to);
  void keep_ends(std::string_view piece);
  int read_pipe(std::span<std::uint8_t> to);
  [[nodiscard]] bool is_close_of_endless_reply(int status) const;
  std::int64_t seek(std::int64_t offset, int whence);

  video::FfmpegInput& input_;
  Watchdog& watchdog_;
  AVIOContext* protocol_ = nullptr;
  AVIOContext* ours_ = nullptr;
  std::optional<std::int64_t> length_;
  std::int64_t position_ = 0;
  std::string head_, tail_;
  std::optional<std::string> failure_;
};

}  // namespace bifovea::ffmpeg
