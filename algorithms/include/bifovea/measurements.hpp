// What statistics(), measure() and contours() of <bifovea/operators.hpp> return.
// docs/guide/measuring.md explains them.
//
//     for (const MeasuredRegion& cell : measure(queue, labels, photo))
//     print(cell.channels[0].mean);
#pragma once

#include <vector>

#include <bifovea/operation.hpp>

namespace bifovea {

struct PixelPosition {
  int x = 0, y = 0;
  friend bool operator==(PixelPosition, PixelPosition) = default;
};

/// Statistics of the finite elements of one channel. If there are none, the sum is 0, and the
/// others are NaN.
struct Intensities {
  double min = 0, max = 0, mean = 0;
  double deviation = 0;  ///< The population standard deviation.
  double sum = 0;
};

struct Statistics : Intensities {
  PixelPosition min_at, max_at;  ///< The first in raster order, or (-1, -1).
  int pixels = 0;                ///< The number of finite elements.
};

struct MeasuredRegion {
  int label = 0;
  Rect box;
  int area = 0;
  double centre_x = 0, centre_y = 0;
  double perimeter = 0;
  /// These describe the ellipse with the region's second moments. The axes are full lengths, not
  /// semi-axes.
  double major_axis = 0, minor_axis = 0, eccentricity = 0;
  /// The angle of the major axis, in radians from straight down towards the right, up to a right
  /// angle.
  double orientation = 0;
  std::vector<Intensities> channels;  ///< Empty if no image was given.
};

using Contour = std::vector<PixelPosition>;

/// These turn a table from BuiltOperation::tabulate into the structs above.
std::vector<Statistics> statistics_in(const ResultTable& table);
std::vector<MeasuredRegion> regions_in(const ResultTable& table);
std::vector<Contour> contours_in(const ResultTable& table);

}  // namespace bifovea
