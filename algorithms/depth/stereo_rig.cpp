#include <span>

#include <bifovea/internal/matrices.hpp>

#include "depth/angles.hpp"

namespace bifovea {
namespace {

using detail::concat;

bool all_finite(std::span<const double> values) {
  return std::ranges::all_of(values, [](double value) { return std::isfinite(value); });
}

void require_camera_matrix(const char* what, const Matrix3& m) {
  if (all_finite(m) && m[0] > 0 && m[4] > 0 && m[3] == 0 && m[6] == 0 && m[7] == 0 && m[8] == 1)
    return;
  throw ParameterError(concat(what,
                              " must be like [fx 0 cx; 0 fy cy; 0 0 1], with fx and fy over 0",
                              m[6] != 0 && m[2] == 0 ? "; it seems to be transposed" : ""));
}

/// From the left camera to the right one, along an axis of the rectified images.
double displacement(const StereoRig& rig, int axis) {
  const auto position = [axis](const Matrix3x4& p) {
    return (p[4 * axis + 2] * p[11] - p[4 * axis + 3]) / p[5 * axis];
  };
  return position(rig.right.projection) - position(rig.left.projection);
}

bool is_as_it_comes(const RectifiedCamera& camera) {
  return camera.raw.lens == Lens::standard && camera.rotation == identity_matrix &&
         camera.raw.matrix == depth::left_columns(camera.projection) &&
         std::ranges::all_of(camera.raw.distortion, [](double k) { return k == 0; });
}

}  // namespace

void Camera::validate() const {
  require_camera_matrix("a camera matrix", matrix);
  const std::size_t count = distortion.size();
  if (lens == Lens::fisheye && count != 4) {
    throw ParameterError(concat("a fisheye lens has 4 distortion coefficients, not ", count));
  }
  if (std::ranges::count(std::array<std::size_t, 6>{0, 4, 5, 8, 12, 14}, count) == 0) {
    throw ParameterError(
        concat("a lens has 4, 5, 8, 12 or 14 distortion coefficients, not ", count));
  }
  if (!all_finite(distortion)) throw ParameterError("a distortion coefficient is not finite");
}

void StereoRig::validate() const {
  detail::checked_image_size(size);
  left.raw.validate();
  right.raw.validate();
  depth::require_rotation("the left rectification, R1,", left.rotation);
  depth::require_rotation("the right rectification, R2,", right.rotation);
  require_camera_matrix("the first three columns of P1", depth::left_columns(left.projection));
  require_camera_matrix("the first three columns of P2", depth::left_columns(right.projection));

  const DepthGeometry view = geometry();
  if (!(view.baseline > 0) || !all_finite(left.projection) || !all_finite(right.projection)) {
    throw ParameterError(
        "the fourth columns of the projections give no baseline; calibrate the two cameras "
        "together, as a stereo pair");
  }
  constexpr double tolerance = 0.1;
  for (const int i : {0, 5, view.is_vertical() ? 2 : 6}) {
    if (std::abs(left.projection[i] - right.projection[i]) <= tolerance) continue;
    throw ParameterError(concat("the projections are not those of one rectified pair: their ",
                                i % 5 == 0 ? "focal lengths" : "centres across the baseline",
                                " are ", left.projection[i], " and ", right.projection[i]));
  }
}

DepthGeometry StereoRig::geometry() const {
  const int axis = std::abs(displacement(*this, 1)) > std::abs(displacement(*this, 0)) ? 1 : 0;
  const double baseline = displacement(*this, axis);
  const Matrix3x4& p = left.projection;
  const double first = p[4 * axis + 2];
  const double second = right.projection[4 * axis + 2];
  const bool forwards = baseline > 0;
  const Side side =
      axis == 0 ? (forwards ? Side::right : Side::left) : (forwards ? Side::below : Side::above);
  return {p[0], p[5], p[2], p[6], std::abs(baseline), forwards ? second - first : first - second,
          side};
}

bool StereoRig::needs_remapping() const {
  return !is_as_it_comes(left) || !is_as_it_comes(right);
}

}  // namespace bifovea
