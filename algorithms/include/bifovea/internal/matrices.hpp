#pragma once

#include <bifovea/calibration.hpp>
#include <cmath>

namespace bifovea::depth {

inline double dot(const Vector3& a, const Vector3& b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

inline double length(const Vector3& vector) {
  return std::sqrt(dot(vector, vector));
}

inline Vector3 cross(const Vector3& a, const Vector3& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

inline Vector3 row(const Matrix3& matrix, int y) {
  return {matrix[3 * y], matrix[3 * y + 1], matrix[3 * y + 2]};
}

inline Matrix3 transposed(const Matrix3& m) {
  return {m[0], m[3], m[6], m[1], m[4], m[7], m[2], m[5], m[8]};
}

inline Vector3 times(const Matrix3& matrix, const Vector3& vector) {
  return {dot(row(matrix, 0), vector), dot(row(matrix, 1), vector), dot(row(matrix, 2), vector)};
}

inline Matrix3 product(const Matrix3& a, const Matrix3& b) {
  const Matrix3 columns = transposed(b);
  Matrix3 result{};
  for (int i = 0; i < 9; ++i) result[i] = dot(row(a, i / 3), row(columns, i % 3));
  return result;
}

inline double determinant(const Matrix3& matrix) {
  return dot(row(matrix, 0), cross(row(matrix, 1), row(matrix, 2)));
}

inline Matrix3 inverse(const Matrix3& matrix) {
  const double scale = determinant(matrix);
  Matrix3 result{};
  for (int x = 0; x < 3; ++x) {
    const Vector3 column = cross(row(matrix, (x + 1) % 3), row(matrix, (x + 2) % 3));
    for (int y = 0; y < 3; ++y) result[3 * y + x] = column[y] / scale;
  }
  return result;
}

/// The camera matrix within a projection.
inline Matrix3 left_columns(const Matrix3x4& p) {
  return {p[0], p[1], p[2], p[4], p[5], p[6], p[8], p[9], p[10]};
}

}  // namespace bifovea::depth
