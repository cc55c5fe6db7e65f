// The geometry of a pair of cameras, in OpenCV's conventions. It is worked out on the host with
// arithmetic and square roots alone, so its bits do not depend on a maths library.
#pragma once

#include <array>
#include <vector>

#include <bifovea/remap.hpp>

namespace bifovea {

using Vector3 = std::array<double, 3>;
/// Matrices go row by row.
using Matrix3 = std::array<double, 9>;
using Matrix3x4 = std::array<double, 12>;

inline constexpr Matrix3 identity_matrix{1, 0, 0, 0, 1, 0, 0, 0, 1};

enum class Lens {
  standard,  ///< k1 k2 p1 p2 [k3 [k4 k5 k6 [s1 s2 s3 s4 [tx ty]]]], or no coefficients.
  fisheye    ///< k1 k2 k3 k4 of cv::fisheye, which ROS calls equidistant.
};

struct Camera {
  Matrix3 matrix = identity_matrix;  ///< As in OpenCV, its skew is not used.
  std::vector<double> distortion = {};
  Lens lens = Lens::standard;

  /// Throws a ParameterError that says what is wrong.
  void validate() const;
};

/// A point X of the left camera's frame is at rotation X + translation in the right one's.
struct Pose {
  Matrix3 rotation = identity_matrix;
  Vector3 translation = {};  ///< In metres.
};

/// A real camera, and the ideal one that rectification makes of it.
struct RectifiedCamera {
  Camera raw;
  Matrix3 rotation = identity_matrix;  ///< R1 or R2.
  Matrix3x4 projection = {};           ///< P1 or P2, with lengths in metres.
};

/// Where the second camera stands, seen from behind the first.
enum class Side { right, left, below, above };

/// The size that a matcher sees: the images of a vertical rig are transposed for matching.
inline Size matched_size(Size size, Side side) {
  return side == Side::right || side == Side::left ? size : Size{size.height, size.width};
}

/// What turns the first camera's disparities into metres.
struct DepthGeometry {
  double focal_x = 0;  ///< These four are of the rectified view, in pixels.
  double focal_y = 0;
  double centre_x = 0;
  double centre_y = 0;
  double baseline = 0;  ///< In metres; positive.
  double offset = 0;    ///< Depth is focal() baseline / (disparity + offset). Middlebury's doffs.
  Side side = Side::right;

  [[nodiscard]] bool is_vertical() const { return side == Side::below || side == Side::above; }
  /// The focal length along the baseline.
  [[nodiscard]] double focal() const { return is_vertical() ? focal_y : focal_x; }
};

/// `left` is the camera in whose view results are given, wherever the other one stands.
struct StereoRig {
  Size size;  ///< Of the raw images, and of the rectified ones.
  RectifiedCamera left;
  RectifiedCamera right;

  /// Throws a ParameterError unless the two make one rectified pair with a baseline.
  void validate() const;
  [[nodiscard]] DepthGeometry geometry() const;
  /// False if the images are rectified as they come.
  [[nodiscard]] bool needs_remapping() const;
};

/// As cv::stereoRectify with CALIB_ZERO_DISPARITY. An `alpha` of 0 zooms in until no pixel is
/// empty, 1 zooms out until none is lost, and a negative one keeps the focal length.
StereoRig rectify(const Camera& left, const Camera& right, const Pose& pose, Size size,
                  double alpha = -1);

/// As cv::initUndistortRectifyMap, except that it points outside the image where the lens model
/// folds back on itself and would show a ghost of the scene.
HostImage<MapPoint> rectification_map(const RectifiedCamera& camera, Size size);

/// The rotation about the vector by its length in radians, as cv::Rodrigues.
Matrix3 rotation_about(const Vector3& vector);

}  // namespace bifovea
