#include "video/frame_clock.hpp"

#include <cmath>
#include <utility>

namespace bifovea::video {

double FrameClock::time_of(const RawFrame& frame) {
  using Seconds = std::chrono::duration<double>;
  constexpr double longest_step = 1;  // A longer one is a jump of the source's clock.
  const Clock::time_point now = Clock::now();
  const double waited = Seconds(now - std::exchange(last_arrival_, now)).count();
  const bool starts_over = is_live_ && frame.follows_reconnection;

  double time = 0;
  if (frames_++ > 0) {
    const bool has_own_time = frame.time && !starts_over && *frame.time + offset_ >= last_;
    const bool goes_by_arrival = starts_over || (is_live_ && !frame.time);
    time = has_own_time ? *frame.time + offset_ : last_ + (goes_by_arrival ? waited : period_);
  }
  if (frame.time && (frames_ == 1 || time != *frame.time + offset_)) offset_ = time - *frame.time;
  const double step = frame.time ? std::min(time - last_, longest_step) : period_;
  due_ = starts_over ? now : due_ + std::chrono::duration_cast<Clock::duration>(Seconds(step));
  last_ = time;
  // Sums and differences leave noise in the last digits.
  return std::round(time * 1e6) / 1e6;
}

}  // namespace bifovea::video
