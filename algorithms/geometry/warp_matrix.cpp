#include <algorithm>
#include <cmath>

#include <bifovea/internal/geometry_plans.hpp>
#include <bifovea/internal/text.hpp>

namespace bifovea::geometry {
namespace {

using Nine = std::array<double, 9>;

/// The numbers may also come as one row of six or nine.
Nine three_by_three(const NumberRows& given) {
  const std::size_t rows = given.size(), columns = given[0].size();
  if ((rows * columns != 6 && rows * columns != 9) || (columns != 3 && rows != 1))
    throw ParameterError(detail::concat("the matrix must be 2x3 or 3x3, not ", rows, 'x', columns));
  Nine matrix{0, 0, 0, 0, 0, 0, 0, 0, 1};
  for (std::size_t i = 0; i < rows * columns; ++i) matrix[i] = given[i / columns][i % columns];
  return matrix;
}

/// The inverse but for a factor, which makes no difference to a warp.
Nine adjugate_of(const Nine& matrix) {
  const auto at = [&](int row, int column) { return matrix[row % 3 * 3 + column % 3]; };
  Nine adjugate{};
  for (int i = 0; i < 9; ++i) {
    const int row = i % 3, column = i / 3;
    adjugate[i] = at(row + 1, column + 1) * at(row + 2, column + 2) -
                  at(row + 1, column + 2) * at(row + 2, column + 1);
  }
  const std::array terms{matrix[0] * adjugate[0], matrix[1] * adjugate[3], matrix[2] * adjugate[6]};
  const double size = std::abs(terms[0]) + std::abs(terms[1]) + std::abs(terms[2]);
  // What is left of a determinant of 0 is the rounding of its terms.
  if (std::abs(terms[0] + terms[1] + terms[2]) > 1e-15 * size) return adjugate;
  throw ParameterError("the matrix has no inverse: it flattens the image to a line or a point");
}

}  // namespace

WarpMatrix warp_matrix(const NumberRows& given, bool is_inverse) {
  const Nine matrix = is_inverse ? three_by_three(given) : adjugate_of(three_by_three(given));
  const double unit =
      std::ranges::max({matrix[8], matrix[7], matrix[6]}, {}, [](double x) { return std::abs(x); });
  if (unit == 0) throw ParameterError("the last row of the matrix is all zeros");
  WarpMatrix scaled{};
  for (std::size_t i = 0; i < scaled.size(); ++i) {
    const double entry = matrix[i] / unit;
    if (!(std::abs(entry) < 1e30))
      throw ParameterError("the matrix sends pixels too far away to be computed with floats");
    // A device may take a denormal number for 0.
    scaled[i] = std::abs(entry) < 1e-30 ? 0 : static_cast<float>(entry);
  }
  return scaled;
}

}  // namespace bifovea::geometry
