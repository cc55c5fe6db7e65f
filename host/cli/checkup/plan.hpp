// What a checkup runs.
#pragma once

#include <string>
#include <vector>

#include <bifovea/bench/igpu_estimates.hpp>
#include <bifovea/bench/subject.hpp>
#include <bifovea/bench/workload.hpp>

namespace bifovea::cli {

struct CheckupPlan {
  std::vector<bench::Workload> checks = {};
  std::vector<tuner::Subject> kernels = {};
  std::vector<bench::Workload> workloads = {};
  std::vector<bench::IgpuEstimate> estimates = {};  ///< One for each of `workloads`.
};

/// All whose names contain one of `parts`, or everything if there are no parts. A workload brings
/// the check of its algorithm. Throws a ParameterError for a part that names nothing.
CheckupPlan plan_checkup(const std::vector<std::string>& parts);

}  // namespace bifovea::cli
