// What the host works out for a resizing or a warp, for the kernels and their references alike.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include <bifovea/array_shape.hpp>
#include <bifovea/parameter.hpp>

namespace bifovea::geometry {

/// The weights of one new pixel, for the source pixels from `first` on. All are inside the image.
struct Taps {
  int first = 0;
  std::vector<double> weights;
};

/// A resizing in two passes. The weights for bytes are whole numbers, in the units that
/// kernels_cl/geometry/byte_sums.h gives. Those for other types are floats.
struct Resampling {
  std::vector<Taps> across, down;
  bool as_pillow = false;  ///< Integers are rounded and saturated after the first pass too.
  /// Every weight is 1, for bytes too, and a sum becomes `sum * scale + bias`.
  bool of_whole_blocks = false;
  float scale = 1, bias = 0;
};

/// For every interpolation but "nearest", and "linear" without antialiasing.
Resampling plan_resampling(const ArrayShape& image, Size size, std::string_view interpolation,
                           bool antialias);

/// From the result's pixels to positions in the source. Its last row is 0, 0, 1 if it is affine.
using WarpMatrix = std::array<float, 9>;

/// Throws a ParameterError unless it is 2x3 or 3x3, and can be inverted where that is needed.
WarpMatrix warp_matrix(const NumberRows& given, bool is_inverse);

}  // namespace bifovea::geometry
