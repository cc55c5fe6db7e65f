#pragma once

#include <bifovea/internal/geometry_plans.hpp>
#include <bifovea/operation.hpp>

namespace bifovea::geometry {

/// Picks among the three kernels that apply a plan's weights. Those for bytes give the same bits.
Operation::Launcher build_resampler(const Device& device, const ArrayShape& image,
                                    const Resampling& plan);

}  // namespace bifovea::geometry
