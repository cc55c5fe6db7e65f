#include <cmath>

#include "algorithms/depth/depth_scale.hpp"
#include "host/calibration/dialects.hpp"

namespace bifovea {

using detail::concat;

namespace calibration {
namespace {

/// In the files' unit; it need not be exact.
double baseline_of(const Calibration& calibration) {
  if (const auto& pose = calibration.pose) {
    return std::hypot(pose->translation[0], pose->translation[1], pose->translation[2]);
  }
  const auto& given = calibration.rectification;
  if (!given) return 0;
  const Matrix3x4& left = given->left_projection;
  const Matrix3x4& right = given->right_projection;
  return std::hypot(right[3] - left[3], right[7] - left[7]) / right[0];
}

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

}  // namespace

Camera camera_of(const Entry& matrix) {
  Camera camera{matrix_of<9>(matrix)};
  try {
    camera.validate();
  } catch (const ParameterError& error) {
    matrix.fail(concat("is wrong: ", error.what()));
  }
  return camera;
}

std::optional<Size> stated_size(const Entries& entries) {
  if (const Entry* both = find(entries, {"imagesize", "imgsize", "resolution"})) {
    const std::vector<double> sides = both->numbers({2});
    return Size{both->whole(sides[0]), both->whole(sides[1])};
  }
  const Entry* width = find(entries, {"imagewidth", "width", "leftwidth", "imagesizewidth"});
  const Entry* height = find(entries, {"imageheight", "height", "leftheight", "imagesizeheight"});
  if (width == nullptr && height == nullptr) return std::nullopt;
  if (width == nullptr) height->fail("is there, but no width");
  if (height == nullptr) width->fail("is there, but no height");
  return Size{width->whole(width->numbers({1})[0]), height->whole(height->numbers({1})[0])};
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
  std::vector<File> read;
  std::string name;
  for (const std::filesystem::path& file : files) {
    name += (read.empty() ? "" : " and ") + file.string();
    read.push_back(read_entries(file));
    if (read.back().syntax == Syntax::assignments && (files.size() > 1 || hints.fisheye)) {
      throw ParameterError(file.string() +
                           " is Middlebury's, so it takes no other file and no fisheye lens");
    }
  }
  Calibration result = read[0].syntax == Syntax::assignments
                           ? from_middlebury(read[0])
                           : from_matrices(read, name, hints.fisheye);
  if (hints.metres_per_unit) {
    result.metres_per_unit = *hints.metres_per_unit;
    result.is_unit_guessed = false;
  }
  if (result.is_unit_guessed) result.metres_per_unit = likely_unit(baseline_of(result));
  convert_to_metres(result);
  return result;
}

}  // namespace bifovea
