#include <bifovea/bench/timing.hpp>

#include <algorithm>
#include <vector>

#include <bifovea/internal/stopwatch.hpp>

namespace bifovea::bench {
namespace {

/// Long enough for a GPU to leave its idle clock.
constexpr double warm_up_ms = 50;
constexpr double least_timed_ms = 100;

}  // namespace

Times time_calls(const std::function<void()>& call, const Method& method) {
  detail::Stopwatch phase;
  call();  // Some drivers compile at the first launch.
  if (phase.restart() < method.limit_ms / Method::fewest_runs) {
    while (phase.milliseconds() < warm_up_ms) call();
  }

  std::vector<double> times;
  phase.restart();
  while (!method.is_met(static_cast<int>(times.size()), phase.milliseconds()) ||
         phase.milliseconds() < std::min(least_timed_ms, method.limit_ms)) {
    const detail::Stopwatch one;
    call();
    times.push_back(one.milliseconds());
  }
  return summarise(std::move(times));
}

Times time_on(Queue& queue, int runs, const std::function<void()>& enqueue) {
  return time_calls(
      [&] {
        enqueue();
        queue.finish();
      },
      runs);
}

Times summarise(std::vector<double> milliseconds) {
  std::sort(milliseconds.begin(), milliseconds.end());
  const std::size_t count = milliseconds.size();
  return {milliseconds[count / 2], milliseconds.front(), milliseconds[count * 9 / 10],
          static_cast<int>(count)};
}

}  // namespace bifovea::bench
