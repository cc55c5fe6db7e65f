// The three stages of a checkup: the self-test, the tuner and the benchmark.
#pragma once

#include <functional>

#include "cli/checkup/checkup.hpp"
#include "cli/checkup/plan.hpp"

namespace bifovea::cli {

struct CheckupWatcher {
  std::function<void(const bench::Check&)> after_check;
  std::function<void(const CheckupTuning&)> after_tuning;
  std::function<void()> after_workload;
  std::function<bool()> interrupted;
};

/// Fills in `checkup` as it goes. What fails is recorded there, and stops nothing else. The tuner
/// may take half of `seconds`, and the benchmark has the rest.
void run_stages(const Device& device, const CheckupPlan& plan, int seconds,
                const CheckupWatcher& watcher, Checkup& checkup);

}  // namespace bifovea::cli
