#pragma once

#include <bifovea/queue.hpp>
#include <functional>
#include <limits>
#include <vector>

namespace bifovea::bench {

inline constexpr int least_runs = 30;

struct Times {
  double median_ms = 0;
  double min_ms = 0;
  double p90_ms = 0;
  int runs = 0;
};

/// How many calls to time.
struct Method {
  /// A limit never cuts the runs to fewer than this.
  static constexpr int fewest_runs = 3;

  int runs = least_runs;
  double limit_ms = std::numeric_limits<double>::infinity();

  /// Whether `done` calls, which took `milliseconds` in all, are enough.
  [[nodiscard]] bool is_met(int done, double milliseconds) const {
    return done >= runs || (done >= fewest_runs && milliseconds >= limit_ms);
  }
};

Times summarise(std::vector<double> milliseconds);

/// Times `call` by the wall clock, one call at a time, after a warm-up. A quick call is run more
/// often than asked, for a steadier median.
Times time_calls(const std::function<void()>& call, const Method& method);

inline Times time_calls(const std::function<void()>& call, int runs = least_runs) {
  return time_calls(call, Method{runs});
}

/// Times one call at a time, each until the queue has finished it.
Times time_on(Queue& queue, int runs, const std::function<void()>& enqueue);

}  // namespace bifovea::bench
