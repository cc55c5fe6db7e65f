#pragma once

#include <chrono>
#include <utility>

namespace bifovea::detail {

/// Wall-clock time since it was made or restarted.
class Stopwatch {
 public:
  [[nodiscard]] double milliseconds() const { return Milliseconds(Clock::now() - start_).count(); }

  /// Returns the milliseconds up to now.
  double restart() {
    const Clock::time_point now = Clock::now();
    return Milliseconds(now - std::exchange(start_, now)).count();
  }

 private:
  using Clock = std::chrono::steady_clock;
  using Milliseconds = std::chrono::duration<double, std::milli>;

  Clock::time_point start_ = Clock::now();
};

}  // namespace bifovea::detail
