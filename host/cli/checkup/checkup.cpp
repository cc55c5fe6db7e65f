#include "cli/checkup/checkup.hpp"

#include <algorithm>

#include <bifovea/internal/text.hpp>

#include "cli/common/console.hpp"

namespace bifovea::cli {

void Checkup::take(const bench::Results& results) {
  // The benchmark opens the device anew, so its record has the tuning that the times were taken
  // with.
  if (results.devices.front().tuning) device = results.devices.front();
  for (CheckupTime& time : times) {
    const std::string& name = time.estimate.workload;
    for (const bench::Measurement& measurement : results.measurements) {
      if (measurement.workload == name) time.measurement = measurement;
    }
    for (const bench::Failure& failure : results.failures) {
      if (failure.workload == name || failure.workload == bench::every_workload)
        time.error = failure.reason;
    }
    for (const bench::Failure& skipped : results.skipped) {
      if (skipped.workload == name) time.why_skipped = skipped.reason;
    }
  }
}

std::vector<std::string> Checkup::faults() const {
  std::vector<std::string> lines;
  const auto wrong = std::ranges::count(checks, false, &bench::Check::passed);
  if (wrong > 0)
    lines.push_back(detail::concat(wrong, " of ", counted(std::ssize(checks), "check"), " failed"));
  if (tuning && tuning->error) lines.push_back("the tuner stopped: " + *tuning->error);
  if (tuning && !tuning->sound)
    lines.emplace_back("a kernel failed in the tuner, or gave other bits");
  for (const CheckupTime& time : times) {
    if (time.error) lines.push_back(time.estimate.workload + " failed: " + *time.error);
  }
  return lines;
}

}  // namespace bifovea::cli
