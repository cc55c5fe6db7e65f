#pragma once

#include "backend.hpp"

namespace bifovea::opencl {

/// The prelude and the options for a device: every vendor quirk that kernels see is decided here.
backend::Dialect dialect_for(const DeviceInfo& device, bool has_exact_division);

}  // namespace bifovea::opencl
