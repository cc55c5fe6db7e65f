#include "opencl/dialect.hpp"

#include <bifovea/internal/text.hpp>

#include "queues/launch_parts.hpp"

namespace bifovea::opencl {

backend::Dialect dialect_for(const DeviceInfo& device, bool has_exact_division) {
  using detail::concat;
  backend::Dialect dialect{backend::Language::opencl_c, "prelude/opencl.h", {}};
  std::vector<std::string>& options = dialect.options;

  // Compilers declare the Khronos sub-group functions only from OpenCL C 2.0 on.
  const bool khronos = device.lane_support == LaneSupport::khronos_sub_groups;
  options.emplace_back(khronos ? "-cl-std=CL3.0" : "-cl-std=CL1.2");
  if (has_exact_division) {
    options.insert(options.end(), {"-cl-fp32-correctly-rounded-divide-sqrt", "-DEXACT_DIVISION"});
  }

  options.push_back(concat("-DLANE_COUNT=", device.lane_count));
  if (khronos) options.emplace_back("-DKHRONOS_SUB_GROUPS");
  // PoCL's sub-group is the whole group. Left to ask that as it runs, a kernel has barriers under
  // branches, and PoCL takes minutes to compile labelling.
  if (khronos && detail::contains(device.driver, "PoCL")) options.emplace_back("-DWHOLE_TEAMS");
  if (device.lane_support == LaneSupport::intel_sub_groups) {
    options.emplace_back("-DINTEL_SUB_GROUPS");
  }
  if (device.lane_support == LaneSupport::nvidia_warps) {
    options.push_back(concat("-DNVIDIA_SM=", device.compute_capability));
  }
  // These two versions miscompile `statistics` when they can prove that a group's place is the same
  // for all its items. The offset that a split launch adds to it prevents that.
  const bool needs_offset =
      detail::contains(device.driver, "PoCL 5.") || detail::contains(device.driver, "PoCL 6.");
  if (detail::splits_launches(device) || needs_offset) options.emplace_back("-DSPLIT_LAUNCHES");
  // This simulator counts a volatile read beside an atomic as a race.
  if (detail::contains(device.name, "Oclgrind")) options.emplace_back("-DREAD_WITH_ATOMICS");
  if (detail::contains(device.name, "llvmpipe")) options.emplace_back("-DLLVMPIPE");
  return dialect;
}

}  // namespace bifovea::opencl
