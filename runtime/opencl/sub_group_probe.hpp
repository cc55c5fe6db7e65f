#pragma once

#include "opencl/api.hpp"

namespace bifovea::opencl {

/// Whether a device that lists cl_intel_subgroups has all of it that our kernels use. Beignet, for
/// one, lacks sub_group_barrier.
bool compiles_intel_sub_groups(const cl::Device& device);

}  // namespace bifovea::opencl
