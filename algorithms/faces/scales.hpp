#pragma once

#include <bifovea/faces.hpp>
#include <cmath>

namespace bifovea::faces {

/// Ties go to the even number.
template <class Real>
int nearest(Real value) {
  return static_cast<int>(std::lrint(value));
}

/// What a window of a level with this scale covers in the photo.
Size box_size(Size window, float scale);

/// The powers of the scale whose boxes fit the photo and lie between the least and the most size,
/// as OpenCV picks them. If no box lies between, the one nearest to the least size serves.
std::vector<float> window_scales(Size photo, Size window, const FaceParameters& parameters);

}  // namespace bifovea::faces
