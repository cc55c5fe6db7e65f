#pragma once

#include <bifovea/calibration.hpp>
#include <optional>

namespace bifovea::depth {

struct Point {
  double x;
  double y;
};

/// Between the rays of a camera's frame and the pixels of its raw image.
class LensModel {
 public:
  explicit LensModel(const Camera& camera);

  /// Nothing for a ray that points backwards, or where the model has folded back on itself.
  [[nodiscard]] std::optional<Point> pixel_of(const Vector3& ray) const;
  /// Approximate, by the five rounds that cv::undistortPoints takes.
  [[nodiscard]] Vector3 ray_of(Point pixel) const;

 private:
  /// By how much the lens stretches a radius, given its square.
  [[nodiscard]] double stretch(double square) const;
  [[nodiscard]] double fisheye_stretch(double angle) const;
  /// The tangential and thin-prism terms.
  [[nodiscard]] Point shift(Point point) const;
  [[nodiscard]] Vector3 fisheye_ray(Point point) const;

  Matrix3 matrix_;
  Lens lens_;
  std::array<double, 14> k_{};
  Matrix3 tilt_ = identity_matrix;
};

}  // namespace bifovea::depth
