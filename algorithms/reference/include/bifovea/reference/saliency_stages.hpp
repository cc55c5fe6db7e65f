// The stages of the saliency models, in double precision.
#pragma once

#include <array>
#include <bifovea/pixels.hpp>
#include <bifovea/reference/smoothing.hpp>

namespace bifovea::reference {

/// Intensity, red-green and blue-yellow.
std::array<Field, 3> hue_planes(const HostImage<Rgb>& photo);
std::array<Field, 3> linear_planes(const HostImage<Rgb>& photo, Size working);

/// `angle` counts steps of 45 degrees.
Field gabor_energy(const Field& image, int angle);
Field corner_energy(const Field& image);

/// `sign` is 0 for the absolute difference, else that of the part to keep.
Field contrast(const Field& centre, const Field& surround, int sign);

/// N(), or with rounds its iterative form.
Field normalised(const Field& map, int rounds, double least_margin = 0);

}  // namespace bifovea::reference
