#include "depth/lens_model.hpp"

#include <bifovea/internal/matrices.hpp>

#include "depth/angles.hpp"

namespace bifovea::depth {
namespace {

/// From an upright sensor to one that is tilted about x, then about y.
Matrix3 tilt_of(double about_x, double about_y) {
  const Matrix3 turn = product(rotation_about({0, -about_y, 0}), rotation_about({-about_x, 0, 0}));
  return product({turn[8], 0, -turn[2], 0, turn[8], -turn[5], 0, 0, 1}, turn);
}

Point through(const Matrix3& homography, Point point) {
  const auto [x, y, z] = times(homography, {point.x, point.y, 1});
  return {x / z, y / z};
}

}  // namespace

LensModel::LensModel(const Camera& camera) : matrix_(camera.matrix), lens_(camera.lens) {
  camera.validate();
  std::ranges::copy(camera.distortion, k_.begin());
  tilt_ = tilt_of(k_[12], k_[13]);
}

double LensModel::fisheye_stretch(double angle) const {
  const double square = angle * angle;
  return 1 + square * (k_[0] + square * (k_[1] + square * (k_[2] + square * k_[3])));
}

double LensModel::stretch(double square) const {
  if (lens_ == Lens::standard) {
    return (1 + square * (k_[0] + square * (k_[1] + square * k_[4]))) /
           (1 + square * (k_[5] + square * (k_[6] + square * k_[7])));
  }
  if (square == 0) return 1;
  const double radius = std::sqrt(square);
  const double angle = exact::arc_tangent(radius);
  return angle * fisheye_stretch(angle) / radius;
}

Point LensModel::shift(Point point) const {
  if (lens_ == Lens::fisheye) return {0, 0};
  const auto [x, y] = point;
  const double square = x * x + y * y;
  return {2 * k_[2] * x * y + k_[3] * (square + 2 * x * x) + square * (k_[8] + square * k_[9]),
          2 * k_[3] * x * y + k_[2] * (square + 2 * y * y) + square * (k_[10] + square * k_[11])};
}

std::optional<Point> LensModel::pixel_of(const Vector3& ray) const {
  constexpr double outwards = 1.0001;
  if (!(ray[2] > 0)) return std::nullopt;
  const Point ideal{ray[0] / ray[2], ray[1] / ray[2]};
  const double square = ideal.x * ideal.x + ideal.y * ideal.y;
  const double scale = stretch(square);
  if (!(scale > 0 && outwards * stretch(square * outwards * outwards) > scale)) return std::nullopt;
  const Point moved = shift(ideal);
  const Point sensed = through(tilt_, {ideal.x * scale + moved.x, ideal.y * scale + moved.y});
  return Point{matrix_[0] * sensed.x + matrix_[2], matrix_[4] * sensed.y + matrix_[5]};
}

Vector3 LensModel::fisheye_ray(Point point) const {
  // A flat image cannot show a ray much further out than this, in radians.
  constexpr double widest = 1.3;
  const double radius = length({point.x, point.y, 0});
  if (radius == 0) return {0, 0, 1};
  double angle = std::min(radius, widest);
  for (int round = 0; round < 20; ++round) {
    angle = std::clamp(radius / fisheye_stretch(angle), 0.0, widest);
  }
  return {point.x / radius * exact::sine(angle), point.y / radius * exact::sine(angle),
          exact::cosine(angle)};
}

Vector3 LensModel::ray_of(Point pixel) const {
  const Point sensed{(pixel.x - matrix_[2]) / matrix_[0], (pixel.y - matrix_[5]) / matrix_[4]};
  if (lens_ == Lens::fisheye) return fisheye_ray(sensed);
  const Point distorted = through(inverse(tilt_), sensed);
  Point ideal = distorted;
  for (int round = 0; round < 5; ++round) {
    const double scale = stretch(ideal.x * ideal.x + ideal.y * ideal.y);
    if (!(scale > 0)) return {sensed.x, sensed.y, 1};
    const Point moved = shift(ideal);
    ideal = {(distorted.x - moved.x) / scale, (distorted.y - moved.y) / scale};
  }
  return {ideal.x, ideal.y, 1};
}

}  // namespace bifovea::depth
