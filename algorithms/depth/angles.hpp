// Rotations, with the same bits on every platform.
#pragma once

#include <bifovea/calibration.hpp>
#include <bifovea/internal/exact_maths.hpp>

namespace bifovea::depth {

/// About the same axis, by half the angle.
Matrix3 half_of(const Matrix3& rotation);
/// The least rotation that takes one direction to another, which must not be its opposite.
Matrix3 rotation_between(const Vector3& from, const Vector3& to);

/// Throws a ParameterError that names `what` unless it is a rotation, to a few decimals.
void require_rotation(const char* what, const Matrix3& matrix);

}  // namespace bifovea::depth
