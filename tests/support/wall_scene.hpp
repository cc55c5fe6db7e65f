// A textured wall, seen through two distorting cameras that are not quite parallel.
#pragma once

#include <bifovea/calibration.hpp>
#include <span>
#include <string>

namespace bifovea::test {

struct WallScene {
  static constexpr double distance = 1.25;  ///< In metres, along the left camera's axis.
  static constexpr double baseline = 0.1;

  explicit WallScene(Size image_size, Side side = Side::right);

  /// Of the raw left (0) or right (1) camera.
  [[nodiscard]] HostImage<std::uint8_t> photo(int camera) const;
  /// The wall's true depth in the rig's rectified left view.
  [[nodiscard]] static double depth_at(const StereoRig& rig, int x, int y);
  [[nodiscard]] StereoRig rig(double alpha) const;

  /// As OpenCV's sample writes them. The second has R and T, in units of this many metres.
  [[nodiscard]] std::string intrinsics_yaml() const;
  [[nodiscard]] std::string pose_yaml(double unit) const;

  Size size;
  std::array<Camera, 2> cameras;
  Pose pose;
};

std::string opencv_matrix(const std::string& key, int rows, std::span<const double> values);
/// As ROS's calibrator writes it.
std::string camera_info(const RectifiedCamera& camera, Size size, const std::string& model);

}  // namespace bifovea::test
