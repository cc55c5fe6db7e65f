// A GPU that also draws the screen is reset if one launch keeps it for long. So on an integrated
// GPU a long launch runs in parts, each with some of the groups.
#pragma once

#include <vector>

#include "backend.hpp"

namespace bifovea::detail {

/// Whether kernels are built to run in parts there.
bool splits_launches(const DeviceInfo& device);

/// For a kernel that takes its place in the grid from the dialect's names alone.
void limit_launches(backend::KernelInfo& kernel, const DeviceInfo& device,
                    double instructions_for_each_item);

struct LaunchPart {
  Grid first;
  Grid groups;
};

/// Together they are the grid. One part, unless limit_launches() has found that too long.
std::vector<LaunchPart> parts_of(const backend::KernelInfo& kernel, Grid grid);

}  // namespace bifovea::detail
