#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "video/frame_clock.hpp"
#include "video/frame_conformer.hpp"
#include "video/frame_delivery.hpp"
#include "video/look_ahead.hpp"

namespace bifovea::video {

/// When a live source may drop frames. A command's first frame waits for its kernels to compile.
enum class Dropping { from_the_start, after_the_first_frame, never };

struct FeedOptions : VideoOptions {
  Conformity conformity = {};
  Dropping dropping = Dropping::from_the_start;
  int threads = decoding_threads();
};

/// Decodes and converts a source's frames on a thread of its own, a few ahead of their reader.
///
/// It rests after the first frame until start(), so that a bad input is refused before any device
/// is opened. Whatever goes wrong is thrown by the call that would have waited for it. Each wait
/// throws Cancelled once options.cancelled() is true.
class Feed {
 public:
  Feed(std::string source, FeedOptions options);
  Feed(const Feed&) = delete;
  Feed& operator=(const Feed&) = delete;
  ~Feed();

  void await_opening();
  /// After this info() has the frames' format. Having no frames is a FileError.
  void await_first_frame();
  void start(FeedTarget target);
  /// After this, or a first next(), info() has the decoder.
  void await_decoder();

  /// Nothing at the end.
  std::optional<FedFrame> next();

  [[nodiscard]] VideoInfo info() const;
  [[nodiscard]] const FeedTarget& target() const { return target_.value(); }

 private:
  enum class Stage { opening, opened, has_first_frame, has_decoder };

  void work();
  void run();
  void reach(
      Stage stage, const std::function<void()>& update = [] {});
  DecoderChoice choose_decoder(FrameSource& source, Queue* queue) const;
  void push(FedFrame frame, FrameClock& clock);
  void wait_until(std::unique_lock<std::mutex>& lock, const std::function<bool()>& is_met);
  /// False if it has ended before that.
  bool await(Stage stage);

  const std::string source_;
  const FeedOptions options_;
  system::StopFlag stop_{false};

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  Stage stage_ = Stage::opening;
  VideoInfo info_;
  std::optional<FeedTarget> target_;
  std::deque<FedFrame> frames_;
  std::int64_t requests_ = 0;
  bool has_ended_ = false;
  std::exception_ptr failure_;

  std::thread thread_;
};

}  // namespace bifovea::video
