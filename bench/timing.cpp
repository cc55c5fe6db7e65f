#include "bench/timing.hpp"

#include <algorithm>
#include <vector>

#include "runtime/stopwatch.hpp"

namespace bifovea::bench {
namespace {

/// Long enough for a GPU to leave its idle clock.
constexpr double warm_up_ms = 50;
constexpr double least_timed_ms = 100;

}  // namespace

Times time_calls(const std::function<void()>& call, int runs) {
  call();  // Some drivers compile at the first launch.
  detail::Stopwatch phase;
  do {
    call();
  } while (phase.milliseconds() < warm_up_ms);

  std::vector<double> times;
  phase.restart();
  while (std::ssize(times) < runs || phase.milliseconds() < least_timed_ms) {
    const detail::Stopwatch one;
    call();
    times.push_back(one.milliseconds());
  }
  return summarise(std::move(times));
}

Times summarise(std::vector<double> milliseconds) {
  std::sort(milliseconds.begin(), milliseconds.end());
  const std::size_t count = milliseconds.size();
  return {milliseconds[count / 2], milliseconds.front(), milliseconds[count * 9 / 10],
          static_cast<int>(count)};
}

}  // namespace bifovea::bench
