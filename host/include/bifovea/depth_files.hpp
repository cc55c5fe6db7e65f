// Calibration files in, depth maps and point clouds out; docs/guide/depth.md lists the forms. A
// file is written beside its target and renamed into place. What is wrong with a file is a
// FileError.
#pragma once

#include <bifovea/depth.hpp>
#include <filesystem>
#include <optional>
#include <span>
#include <string>

namespace bifovea {

/// Facts that calibration files often omit.
struct CalibrationHints {
  /// The length of the files' unit. Without it, OpenCV's is judged by the baseline: metres under 2,
  /// millimetres from 20, else centimetres. Middlebury's is a millimetre, and the others' a metre.
  std::optional<double> metres_per_unit = std::nullopt;
  bool fisheye = false;  ///< The coefficients are those of cv::fisheye.
  /// The numbers of the left and the right camera in a file of KITTI's or Kalibr's. By default
  /// Kalibr's 0 and 1, and KITTI's 2 and 3 or, with `has_grey_images`, its 0 and 1.
  std::optional<std::array<int, 2>> cameras = std::nullopt;
  bool has_grey_images = false;
};

/// What the files hold, with lengths in metres. It has a pose, a rectification, or both.
struct Calibration {
  struct Rectification {
    Matrix3 left_rotation;
    Matrix3 right_rotation;
    Matrix3x4 left_projection;
    Matrix3x4 right_projection;
  };

  std::string name;  ///< Of the files, for messages.
  Camera left;
  Camera right;
  std::optional<Pose> pose = {};
  std::optional<Rectification> rectification = {};
  std::optional<Size> size = {};
  std::optional<int> disparities = {};  ///< How many to search, if the file says.
  double metres_per_unit = 1;
  bool is_unit_guessed = false;
  std::vector<std::string> notes = {};  ///< What a user should know about the reading.

  /// For images of this size. The files' own rectification is used, unless they have none or
  /// `alpha` is given; see rectify().
  [[nodiscard]] StereoRig rig(Size image_size, std::optional<double> alpha = std::nullopt) const;
};

/// Middlebury's calib.txt; OpenCV's YAML, XML or JSON, in one file or several; ROS's two
/// camera_info files, in either order; Kalibr's camchain; or KITTI's calib.txt. Show its `notes`.
Calibration read_calibration(const std::vector<std::filesystem::path>& files,
                             const CalibrationHints& hints = {});

/// Metres as .pfm or .npy, by the name's ending; millimetres as a 16-bit PNG.
void write_depth(const std::filesystem::path& path, HostView<const float> metres);
void write_depth(const std::filesystem::path& path, HostView<const std::uint16_t> millimetres);

/// Binary PLY. A name with another format's ending gets a warning on standard error.
void write_cloud(const std::filesystem::path& path, std::span<const CloudPoint> points);

}  // namespace bifovea
