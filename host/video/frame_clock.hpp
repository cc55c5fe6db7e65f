#pragma once

#include <chrono>

#include "video/frame_source.hpp"

namespace bifovea::video {

/// Gives a source's frames times that start at 0 and never run backward, also across a
/// reconnection.
class FrameClock {
 public:
  using Clock = std::chrono::steady_clock;

  explicit FrameClock(const SourceFacts& facts)
      : period_(1 / facts.rate.per_second()), is_live_(facts.is_live) {}

  /// Call it for each frame as it arrives.
  double time_of(const RawFrame& frame);

  /// When a player would show the last frame, had it started at the last set_off(). A frame that
  /// comes sooner was sent faster than it was filmed.
  [[nodiscard]] Clock::time_point due() const { return due_; }
  void set_off() { due_ = Clock::now(); }

 private:
  double period_;
  bool is_live_;
  std::int64_t frames_ = 0;
  double last_ = 0;
  double offset_ = 0;  ///< From the source's own times to ours.
  Clock::time_point last_arrival_, due_ = Clock::now();
};

}  // namespace bifovea::video
