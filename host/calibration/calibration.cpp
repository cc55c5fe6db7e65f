#include <cmath>

#include <bifovea/internal/depth_scale.hpp>

#include "calibration/dialects.hpp"

namespace bifovea {

using detail::concat;

namespace calibration {
namespace {

/// Few rigs are narrower than 2 cm or wider than 2 m.
double likely_unit(double baseline) {
  if (baseline < 2) return 1;
  return baseline < 20 ? 0.01 : 0.001;
}

void convert_to_metres(Calibration& calibration) {
  if (calibration.pose) {
    for (double& length : calibration.pose->translation) length *= calibration.metres_per_unit;
  }
  if (!calibration.rectification) return;
  for (const int last_column : {3, 7, 11}) {
    calibration.rectification->left_projection[last_column] *= calibration.metres_per_unit;
    calibration.rectification->right_projection[last_column] *= calibration.metres_per_unit;
  }
}

Calibration interpret(const std::vector<File>& files, const std::string& name,
                      const CalibrationHints& hints) {
  for (const File& file : files) {
    const bool is_kitti = file.syntax == Syntax::rows;
    if (!is_kitti && file.syntax != Syntax::assignments) continue;
    if (!is_kitti && find(file.entries, {"cam0", "cam1"}) == nullptr) refuse_unknown(file.name);
    if (files.size() > 1 || hints.fisheye) {
      throw ParameterError(concat(file.name, " is ", is_kitti ? "KITTI's" : "Middlebury's",
                                  ", so it takes no other file and no fisheye lens"));
    }
  }
  if (files[0].syntax == Syntax::rows) return from_kitti(files[0], hints);
  if (is_from_kalibr(files[0])) return from_kalibr(files, name, hints);
  if (hints.cameras) throw ParameterError("there are no cameras to choose from in " + name);
  if (files[0].syntax == Syntax::assignments) return from_middlebury(files[0]);
  return from_matrices(files, name, hints.fisheye);
}

}  // namespace

void refuse_unknown(const std::string& name) {
  throw FileError(
      concat("cannot use ", name, ": it is no calibration that we know; ", known_kinds));
}

}  // namespace calibration

StereoRig Calibration::rig(Size image_size, std::optional<double> alpha) const {
  if (size && *size != image_size) {
    throw FileError(concat("cannot use ", name, ": the calibration is for images of ", *size,
                           ", but these are ", image_size));
  }
  for (const Matrix3& matrix : {left.matrix, right.matrix}) {
    if (size || (matrix[2] < image_size.width && matrix[5] < image_size.height)) continue;
    throw FileError(
        concat("cannot use ", name,
               ": the calibration seems to be for another image size; a camera's centre, ",
               matrix[2], ',', matrix[5], ", lies outside these images of ", image_size));
  }
  const bool as_given = rectification && !alpha;
  if (!as_given && !pose) {
    throw ParameterError(concat("alpha needs R and T, and there are none in ", name));
  }
  try {
    const StereoRig made =
        as_given
            ? StereoRig{image_size,
                        {left, rectification->left_rotation, rectification->left_projection},
                        {right, rectification->right_rotation, rectification->right_projection}}
            : rectify(left, right, *pose, image_size, alpha.value_or(-1));
    made.validate();
    depth::checked_scale(made.geometry());
    return made;
  } catch (const ParameterError& error) {
    throw FileError(concat("cannot use ", name, ": ", error.what()));
  }
}

Calibration read_calibration(const std::vector<std::filesystem::path>& files,
                             const CalibrationHints& hints) {
  using namespace calibration;
  if (files.empty()) throw ParameterError("a calibration needs at least one file");
  if (const double unit = hints.metres_per_unit.value_or(1); !(unit > 0 && std::isfinite(unit))) {
    throw ParameterError(concat("the unit of a calibration must be longer than 0, not ", unit));
  }
  if (const auto& pair = hints.cameras) {
    for (const int camera : *pair) detail::require_range("a camera's number", camera, 0, 99);
    if ((*pair)[0] == (*pair)[1]) throw ParameterError("a pair needs two different cameras");
  }
  std::vector<File> read;
  std::string name;
  for (const std::filesystem::path& file : files) {
    name += (read.empty() ? "" : " and ") + file.string();
    std::ranges::move(read_entries(file), std::back_inserter(read));
  }
  Calibration result = interpret(read, name, hints);
  if (hints.metres_per_unit) {
    result.metres_per_unit = *hints.metres_per_unit;
    result.is_unit_guessed = false;
  }
  if (result.is_unit_guessed) result.metres_per_unit = likely_unit(baseline_of(result));
  convert_to_metres(result);
  std::ranges::move(doubts_about(result), std::back_inserter(result.notes));
  return result;
}

}  // namespace bifovea
