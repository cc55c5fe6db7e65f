// Filters over a rectangle, in a time that does not depend on its size.
//
// The anchor is (width / 2, height / 2), and the sides are at most widest_window. Each pass takes
// as many images as `shape` has, or fewer, and its result may be its input.
#pragma once

#include "filters/source.hpp"

namespace bifovea::filters {

Pass window_mean(const Device& device, const ArrayShape& shape, Size window, const Border& border);

Pass window_extreme(const Device& device, const ArrayShape& shape, Size window, Extreme extreme,
                    const Border& border);

}  // namespace bifovea::filters
