#include "queues/launch_parts.hpp"

#include <algorithm>

namespace bifovea::detail {
namespace {

/// A quarter of a second of an Intel EU, which runs 8 items' instructions in a cycle.
constexpr double instructions_for_each_unit = 2e9;

/// A part cannot tell a kernel how wide the whole grid is.
bool asks_for_width(const backend::Source& source) {
  const std::size_t own_text = source.text.find(concat("#line 1 \"", source.name, '"'));
  return source.text.find("groups_across", own_text) != std::string::npos;
}

}  // namespace

bool splits_launches(const DeviceInfo& device) {
  return device.backend == "opencl" && device.kind == DeviceKind::gpu && device.unified_memory &&
         device.lane_support != LaneSupport::nvidia_warps;
}

void limit_launches(backend::KernelInfo& kernel, const DeviceInfo& device,
                    double instructions_for_each_item) {
  if (!splits_launches(device)) return;
  const double groups = instructions_for_each_unit * device.compute_units /
                        (instructions_for_each_item * kernel.group_size);
  kernel.most_groups = static_cast<int>(std::clamp(groups, 1.0, 1e9));
  kernel.needs_whole_rows = asks_for_width(*kernel.source);
}

std::vector<LaunchPart> parts_of(const backend::KernelInfo& kernel, Grid grid) {
  const int most = kernel.most_groups;
  if (most == 0) return {{{0, 0, 0}, grid}};
  Grid step;
  step.x = kernel.needs_whole_rows ? grid.x : std::min(grid.x, most);
  step.y = std::clamp(most / step.x, 1, grid.y);
  step.z = std::clamp(most / step.x / step.y, 1, grid.z);
  std::vector<LaunchPart> parts;
  for (int z = 0; z < grid.z; z += step.z) {
    for (int y = 0; y < grid.y; y += step.y) {
      for (std::int64_t x = 0; x < grid.x; x += step.x) {
        const int left = static_cast<int>(x);
        parts.push_back({{left, y, z},
                         {std::min(step.x, grid.x - left), std::min(step.y, grid.y - y),
                          std::min(step.z, grid.z - z)}});
      }
    }
  }
  return parts;
}

}  // namespace bifovea::detail
