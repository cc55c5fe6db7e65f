// The two kernels in which an item holds a strip; see kernels_cl/geometry/strip.h.
#pragma once

#include <vector>

#include <bifovea/operation.hpp>

namespace bifovea::geometry {

/// Each pixel of the result is the image's at the column and the row that these name for it. Where
/// either is -1, its channels are `fill`.
Operation::Launcher build_pick(const Device& device, const ArrayShape& image,
                               const std::vector<int>& columns, const std::vector<int>& rows,
                               double fill = 0);

Operation::Launcher build_linear_resize(const Device& device, const ArrayShape& image, Size size);

}  // namespace bifovea::geometry
