#pragma once

#include <bifovea/calibration.hpp>

namespace bifovea::depth {

/// The depth at a disparity of one sixteenth. Throws a ParameterError if the geometry is so extreme
/// that floats cannot hold its depths.
double checked_scale(const DepthGeometry& geometry);

}  // namespace bifovea::depth
