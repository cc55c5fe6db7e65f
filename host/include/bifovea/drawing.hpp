#pragma once

#include <bifovea/picture.hpp>

namespace bifovea {

/// Colours a search of `disparities` values from `min_disparity`: near is red, then green, and far
/// is blue. A pixel that is not finite is black.
HostImage<Rgb> disparity_preview(HostView<const float> pixels, int min_disparity, int disparities);

}  // namespace bifovea
