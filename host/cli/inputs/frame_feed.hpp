#pragma once

#include <bifovea/frame.hpp>
#include <bifovea/platform/files.hpp>
#include <thread>

#include "cli/common/channel.hpp"
#include "video/frame_source.hpp"

namespace bifovea::cli {

/// Decodes an input on a thread of its own, and holds every frame to the format of the first.
class FrameFeed {
 public:
  /// Reads the first frame. `bits` is the user's --bits.
  FrameFeed(const std::string& input, std::optional<int> bits, system::StopFlag& stop);
  FrameFeed(const FrameFeed&) = delete;
  FrameFeed& operator=(const FrameFeed&) = delete;
  ~FrameFeed();

  [[nodiscard]] FrameFormat format() const { return format_; }
  [[nodiscard]] video::FrameRate rate() const { return rate_; }
  [[nodiscard]] std::size_t count() const { return count_; }

  /// Nothing once the input has ended, failed or been stopped.
  std::unique_ptr<Picture> next() { return frames_.pop(); }
  [[nodiscard]] bool would_wait() const { return frames_.empty(); }

  /// Once next() has given nothing: what was wrong with the frame that did not come.
  [[nodiscard]] const std::optional<std::string>& failure() const { return failure_; }

 private:
  [[nodiscard]] Picture conformed(Picture picture);
  void decode();

  system::StopFlag& stop_;
  std::unique_ptr<video::FrameSource> source_;
  FrameFormat format_;
  bool deep_ = false;
  bool has_dropped_colour_ = false;
  video::FrameRate rate_;
  std::size_t count_ = 0;
  Channel<Picture> frames_;
  std::optional<std::string> failure_;
  std::thread decoder_;
};

}  // namespace bifovea::cli
