// A calibration in the wrong unit, or for other cameras, still gives depths. These notes tell.
#include <cmath>

#include "calibration/dialects.hpp"

namespace bifovea::calibration {
namespace {

using detail::concat;

// In metres: from an endoscope to a lorry's roof.
constexpr double narrowest_rig = 0.003;
constexpr double widest_rig = 3;

void doubt_camera(const Calibration& calibration, const Camera& camera, const char* side,
                  std::vector<std::string>& doubts) {
  const double across = camera.matrix[0];
  const double down = camera.matrix[4];
  const double width = calibration.size ? calibration.size->width : 2 * camera.matrix[2];
  // A pinhole camera with this focal length would see 170 degrees.
  if (std::max(across, down) < std::max(width / 23, 2.0)) {
    doubts.push_back(concat("the ", side, " camera's focal length is only ", across,
                            "; it must be in pixels, not in millimetres or image widths"));
  } else if (std::max(across, down) > 2.5 * std::min(across, down)) {
    doubts.push_back(concat("the ", side, " camera's focal lengths, ", across, " and ", down,
                            ", are far apart"));
  }
}

void doubt_pose(const Pose& pose, double baseline, std::vector<std::string>& doubts) {
  constexpr double cosine_of_60_degrees = 0.5;
  if (pose.rotation[8] < cosine_of_60_degrees)
    doubts.emplace_back("the cameras face more than 60 degrees apart, so they may share no view");
  if (std::abs(pose.translation[2]) > 0.75 * baseline)
    doubts.emplace_back("one camera stands ahead of the other more than beside it; check T");
}

}  // namespace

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

std::vector<std::string> doubts_about(const Calibration& calibration) {
  std::vector<std::string> doubts;
  const double baseline = baseline_of(calibration);
  if (baseline > widest_rig || (baseline > 0 && baseline < narrowest_rig)) {
    doubts.push_back(
        concat("the baseline is ", baseline,
               " m, which few rigs have, and depths grow "
               "with it; if the lengths are in another unit, such as millimetres, give "
               "that (--calib-unit, or metres_per_unit)"));
  }
  doubt_camera(calibration, calibration.left, "left", doubts);
  doubt_camera(calibration, calibration.right, "right", doubts);
  if (calibration.pose) doubt_pose(*calibration.pose, baseline, doubts);
  for (std::string& doubt : doubts) doubt.insert(0, "in " + calibration.name + ", ");
  return doubts;
}

}  // namespace bifovea::calibration
