#include "cli/checkup/stages.hpp"

#include <algorithm>
#include <exception>

#include <bifovea/bench/runner.hpp>
#include <bifovea/internal/device_access.hpp>
#include <bifovea/internal/stopwatch.hpp>

#include "cli/common/console.hpp"
#include "cli/tune/storing.hpp"

namespace bifovea::cli {
namespace {

void run_checks(const Device& device, const CheckupPlan& plan, const CheckupWatcher& watcher,
                Checkup& checkup) {
  ProgressBar progress(plan.checks.size());
  for (const bench::Workload& workload : plan.checks) {
    if (watcher.interrupted()) return;
    progress.start_step(workload.name);
    checkup.checks.push_back(bench::check(workload, device));
    watcher.after_check(checkup.checks.back());
  }
}

CheckupTuning run_tuner(const Device& device, const CheckupPlan& plan,
                        const std::function<bool()>& must_stop) {
  const detail::TuningFile& file = detail::tuning_file_of(device);
  CheckupTuning tuning{{device.info(), file.path(), {}}};
  std::vector<tuner::Finding>& findings = tuning.report.findings;
  try {
    if (!plan.kernels.empty())
      tuning.sound = tune_and_store(device, plan.kernels, findings, must_stop);
  } catch (const std::exception& error) {
    tuning.error = error.what();
  }
  tuning.report.stored = file.load();
  for (std::size_t i = findings.size(); i < plan.kernels.size(); ++i)
    tuning.not_tuned.push_back(plan.kernels[i].name);
  if (!detail::stored_tuning_is_wanted()) note("BIFOVEA_TUNING is off, so no tuning is used");
  return tuning;
}

void run_benchmark(const CheckupPlan& plan, int seconds, const CheckupWatcher& watcher,
                   Checkup& checkup) {
  constexpr std::size_t steps = 1000;
  const ProgressBar progress(steps);
  checkup.take(bench::run({.workloads = plan.workloads,
                           .devices = {checkup.device.info},
                           .budget = {.seconds = seconds, .covers_named = true},
                           .level = bench::Detail::times_only},
                          {.on_step =
                               [&](double done, const std::string& step) {
                                 progress.show(static_cast<std::size_t>(done * steps), step);
                               },
                           .interrupted = watcher.interrupted,
                           .after_workload =
                               [&](const bench::Results& so_far) {
                                 checkup.take(so_far);
                                 watcher.after_workload();
                               }}));
}

}  // namespace

void run_stages(const Device& device, const CheckupPlan& plan, int seconds,
                const CheckupWatcher& watcher, Checkup& checkup) {
  for (const bench::IgpuEstimate& estimate : plan.estimates) checkup.times.push_back({estimate});
  run_checks(device, plan, watcher, checkup);

  const detail::Stopwatch watch;
  const auto spent_seconds = [&] { return watch.milliseconds() / 1000; };
  if (!watcher.interrupted()) {
    checkup.tuning = run_tuner(
        device, plan, [&] { return watcher.interrupted() || spent_seconds() >= seconds / 2.0; });
    watcher.after_tuning(*checkup.tuning);
  }
  device.empty_pool();  // The benchmark opens the device anew, and so has another pool.
  // The tuner's last candidate may overrun, which must not cost the benchmark its half.
  const int tuner_seconds = std::min(static_cast<int>(spent_seconds()), seconds / 2);
  run_benchmark(plan, seconds - tuner_seconds, watcher, checkup);
  checkup.state = watcher.interrupted() ? Checkup::State::interrupted : Checkup::State::finished;
}

}  // namespace bifovea::cli
