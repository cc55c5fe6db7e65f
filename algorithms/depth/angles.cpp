#include "depth/angles.hpp"

#include <bifovea/internal/matrices.hpp>

namespace bifovea {
namespace depth {
namespace {

/// Of the quaternion (w, v), whatever its length.
Matrix3 matrix_of(double w, const Vector3& v) {
  const double s = 2 / (w * w + dot(v, v));
  const auto [x, y, z] = v;
  return {1 - s * (y * y + z * z), s * (x * y - w * z),     s * (x * z + w * y),
          s * (x * y + w * z),     1 - s * (x * x + z * z), s * (y * z - w * x),
          s * (x * z - w * y),     s * (y * z + w * x),     1 - s * (x * x + y * y)};
}

}  // namespace

Matrix3 half_of(const Matrix3& rotation) {
  const Matrix3& m = rotation;
  // Row i is the quaternion times four of its part i; the longest is the most precise.
  const std::array<std::array<double, 4>, 4> scaled{
      {{1 + m[0] + m[4] + m[8], m[7] - m[5], m[2] - m[6], m[3] - m[1]},
       {m[7] - m[5], 1 + m[0] - m[4] - m[8], m[1] + m[3], m[2] + m[6]},
       {m[2] - m[6], m[1] + m[3], 1 - m[0] + m[4] - m[8], m[5] + m[7]},
       {m[3] - m[1], m[2] + m[6], m[5] + m[7], 1 - m[0] - m[4] + m[8]}}};
  int best = 0;
  for (int i = 1; i < 4; ++i) best = scaled[i][i] > scaled[best][best] ? i : best;
  const auto [w, x, y, z] = scaled[best];
  const double norm = std::sqrt(w * w + x * x + y * y + z * z);
  return matrix_of(w + std::copysign(norm, w), {x, y, z});
}

Matrix3 rotation_between(const Vector3& from, const Vector3& to) {
  return matrix_of(length(from) * length(to) + dot(from, to), cross(from, to));
}

void require_rotation(const char* what, const Matrix3& matrix) {
  const Matrix3 square = product(matrix, transposed(matrix));
  bool is_rotation = determinant(matrix) > 0;
  for (int i = 0; i < 9; ++i) is_rotation &= std::abs(square[i] - identity_matrix[i]) < 0.01;
  if (!is_rotation) throw ParameterError(detail::concat(what, " is not a rotation matrix"));
}

}  // namespace depth

Matrix3 rotation_about(const Vector3& vector) {
  const double angle = depth::length(vector);
  if (angle == 0) return identity_matrix;
  const double scale = exact::sine(angle / 2) / angle;
  return depth::matrix_of(exact::cosine(angle / 2),
                          {scale * vector[0], scale * vector[1], scale * vector[2]});
}

}  // namespace bifovea
