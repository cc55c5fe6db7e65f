#include "reference_clock.hpp"

namespace bifovea::bench {
namespace {

/// A reference is run only if it is expected to take less.
constexpr double allowance_ms = 250;
/// A reference that is over sooner is run again, and its best time stands.
constexpr double least_reference_ms = 20;

}  // namespace

ReferenceTime ReferenceClock::run(const Workload& workload, const Job& job) {
  const detail::Stopwatch watch;
  ReferenceRun best = job.reference();
  while (watch.milliseconds() < least_reference_ms) {
    best.milliseconds = std::min(best.milliseconds, job.reference().milliseconds);
  }
  const Pace pace{workload.name, workload.work, best.milliseconds};
  Pace& largest = by_algorithm_.try_emplace(workload.algorithm, pace).first->second;
  if (largest.work < pace.work) largest = pace;
  return by_workload_[workload.name] = {best.milliseconds, std::nullopt, best.checksum};
}

const ReferenceClock::Pace* ReferenceClock::pace_of(const Workload& workload) {
  const std::string& algorithm = workload.algorithm;
  if (!by_algorithm_.contains(algorithm)) {
    if (!workload.smallest) return nullptr;
    const Workload smallest = workload.smallest();
    run(smallest, smallest.load_inputs({}));
  }
  return &by_algorithm_.at(algorithm);
}

std::optional<ReferenceTime> ReferenceClock::time(const Workload& workload, const Job& job) {
  if (!job.reference) return std::nullopt;
  const Pace* pace = pace_of(workload);
  if (const auto known = by_workload_.find(workload.name); known != by_workload_.end()) {
    return known->second;
  }
  if (pace == nullptr) return run(workload, job);
  const double expected = pace->milliseconds * workload.work / pace->work;
  if (expected * workload.frames <= allowance_ms) return run(workload, job);
  return by_workload_[workload.name] = {expected, pace->workload};
}

}  // namespace bifovea::bench
