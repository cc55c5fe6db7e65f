// What a checkup has found so far.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <bifovea/bench/igpu_estimates.hpp>
#include <bifovea/bench/results.hpp>
#include <bifovea/bench/selftest.hpp>

#include "cli/tune/report.hpp"

namespace bifovea::cli {

/// With neither a measurement nor an error, it was skipped.
struct CheckupTime {
  bench::IgpuEstimate estimate;
  std::optional<bench::Measurement> measurement = {};
  std::optional<std::string> error = {};
  std::string why_skipped = "the run ended before it";
};

struct CheckupTuning {
  TuneReport report;
  std::vector<std::string> not_tuned = {};  ///< Planned kernels that have no finding.
  bool sound = true;                        ///< Or else a kernel failed, or gave other bits.
  std::optional<std::string> error = {};    ///< What ended the tuner.
};

struct Checkup {
  enum class State { unfinished, interrupted, finished };

  bench::DeviceRecord device;
  std::string like;  ///< The iGPU whose estimates stand beside the times.
  State state = State::unfinished;
  std::vector<bench::Check> checks = {};
  std::optional<CheckupTuning> tuning = {};
  std::vector<CheckupTime> times = {};

  /// Sorts the benchmark's results into `times`.
  void take(const bench::Results& results);

  /// A line for each stage that failed, and for each workload that did.
  [[nodiscard]] std::vector<std::string> faults() const;
};

}  // namespace bifovea::cli
