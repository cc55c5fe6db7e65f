#pragma once

#include <functional>
#include <vector>

namespace bifovea::bench {

inline constexpr int least_runs = 30;

struct Times {
  double median_ms = 0;
  double min_ms = 0;
  double p90_ms = 0;
  int runs = 0;
};

Times summarise(std::vector<double> milliseconds);

/// Times `call` by the wall clock, one call at a time, after a warm-up. A quick call is run more
/// than `runs` times, for a steadier median.
Times time_calls(const std::function<void()>& call, int runs = least_runs);

}  // namespace bifovea::bench
