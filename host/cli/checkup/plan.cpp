#include "cli/checkup/plan.hpp"

#include <algorithm>

#include <bifovea/bench/catalogue.hpp>
#include <bifovea/bench/selftest.hpp>
#include <bifovea/error.hpp>
#include <bifovea/internal/text.hpp>

#include "io/cascades/cascade_file.hpp"

namespace bifovea::cli {
namespace {

CheckupPlan whole_plan() {
  const std::string face_model = io::built_in_model_bytes();
  CheckupPlan plan{bench::selftest_workloads(face_model), tuner::select_subjects({})};
  const std::vector<bench::Workload> all = bench::all_workloads(face_model, true);
  for (const bench::IgpuEstimate& estimate : bench::igpu_estimates()) {
    const auto workload = std::ranges::find(all, estimate.workload, &bench::Workload::name);
    // A build without the face model lacks the workloads that need it.
    if (workload == all.end()) continue;
    plan.workloads.push_back(*workload);
    plan.estimates.push_back(estimate);
  }
  return plan;
}

void require_named(const CheckupPlan& plan, const std::string& part) {
  bool is_named = false;
  std::string names;
  const auto search = [&](const char* title, const auto& list) {
    names += detail::concat("\n  ", title, ':');
    for (const auto& one : list) {
      is_named |= detail::contains(one.name, part);
      names += ' ' + one.name;
    }
  };
  search("checks", plan.checks);
  search("kernels", plan.kernels);
  search("workloads", plan.workloads);
  if (is_named) return;
  throw ParameterError(
      detail::concat("no check, kernel or workload is named \"", part, "\"; there are:", names));
}

}  // namespace

CheckupPlan plan_checkup(const std::vector<std::string>& parts) {
  CheckupPlan plan = whole_plan();
  if (parts.empty()) return plan;
  for (const std::string& part : parts) require_named(plan, part);

  const auto is_left_out = [&](const std::string& name) {
    return std::ranges::none_of(
        parts, [&](const std::string& part) { return detail::contains(name, part); });
  };
  std::erase_if(plan.kernels, [&](const auto& kernel) { return is_left_out(kernel.name); });
  std::erase_if(plan.workloads, [&](const auto& workload) { return is_left_out(workload.name); });
  std::erase_if(plan.estimates, [&](const auto& row) { return is_left_out(row.workload); });
  std::erase_if(plan.checks, [&](const bench::Workload& check) {
    return is_left_out(check.name) &&
           std::ranges::count(plan.workloads, check.algorithm, &bench::Workload::algorithm) == 0;
  });
  return plan;
}

}  // namespace bifovea::cli
