#include <cmath>

#include "calibration/dialects.hpp"

namespace bifovea::calibration {

Calibration from_middlebury(const File& file) {
  const auto required = [&](const std::string& key) -> const Entry& {
    if (const Entry* entry = find(file.entries, {key})) return *entry;
    throw FileError(detail::concat("cannot use ", file.name, ": it has no ", key,
                                   ", which Middlebury's calib.txt needs"));
  };
  Calibration result{file.name, camera_of(required("cam0")), camera_of(required("cam1"))};
  const double baseline = required("baseline").numbers({1})[0];
  if (baseline <= 0) required("baseline").fail("must be more than 0");

  Matrix3& second = result.right.matrix;
  const double between_centres = second[2] - result.left.matrix[2];
  if (const Entry* doffs = find(file.entries, {"doffs"})) {
    const double offset = doffs->numbers({1})[0];
    if (std::abs(offset - between_centres) > 0.01) {
      result.notes.push_back(detail::concat(file.name, " has a doffs of ", offset,
                                            ", which is used, but its cameras' centres are ",
                                            between_centres, " apart"));
    }
    second[2] = result.left.matrix[2] + offset;
  } else {
    result.notes.push_back(detail::concat(file.name, " has no doffs; taking ", between_centres,
                                          " from the centres of cam0 and cam1"));
  }

  const auto seen_from = [](const Matrix3& m, double position) {
    return Matrix3x4{m[0], m[1], m[2], -m[0] * position, 0, m[4], m[5], 0, 0, 0, 1, 0};
  };
  result.rectification = {identity_matrix, identity_matrix, seen_from(result.left.matrix, 0),
                          seen_from(second, baseline)};
  result.size = stated_size(file.entries);
  if (const Entry* count = find(file.entries, {"ndisp"})) {
    result.disparities = count->whole(count->numbers({1})[0]);
  }
  result.metres_per_unit = 0.001;
  return result;
}

}  // namespace bifovea::calibration
