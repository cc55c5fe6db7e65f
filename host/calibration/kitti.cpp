// KITTI's images come rectified, so of each camera only its projection counts: P2 in the
// benchmarks' calib.txt, and P_rect_02 in calib_cam_to_cam.txt.
#include <bifovea/internal/matrices.hpp>

#include "calibration/dialects.hpp"

namespace bifovea::calibration {

using detail::concat;

Calibration from_kitti(const File& file, const CalibrationHints& hints) {
  const auto projection = [&](int camera) {
    return find(file.entries, {concat("prect0", camera), concat('p', camera)});
  };
  const auto has_pair = [&](int first) {
    return projection(first) != nullptr && projection(first + 1) != nullptr;
  };
  const int likely = has_pair(2) && !(hints.has_grey_images && has_pair(0)) ? 2
                     : has_pair(0)                                          ? 0
                                                                            : 1;
  const auto [first, second] = hints.cameras.value_or(std::array{likely, likely + 1});
  const auto required = [&](int camera) {
    if (const Entry* entry = projection(camera)) return matrix_of<12>(*entry);
    throw FileError(
        concat("cannot use ", file.name, ": it has no P", camera, " or P_rect_0", camera));
  };
  const Matrix3x4 left = required(first);
  const Matrix3x4 right = required(second);

  Calibration result{file.name, {depth::left_columns(left)}, {depth::left_columns(right)}};
  result.rectification = {identity_matrix, identity_matrix, left, right};
  if (const Entry* size = find(file.entries, {concat("srect0", first)})) {
    const std::vector<double> sides = size->numbers({2});
    result.size = Size{size->whole(sides[0]), size->whole(sides[1])};
  }
  if (!hints.cameras && has_pair(0) && has_pair(2)) {
    result.notes.push_back(
        concat(file.name, " has four cameras, and the images are taken for the rectified ones of ",
               first, " and ", second, first == 0 ? ", the grey pair" : ", the colour pair",
               "; --calib-cameras, or cameras, names others"));
  }
  return result;
}

}  // namespace bifovea::calibration
