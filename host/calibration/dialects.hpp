// From entries to a Calibration whose lengths are still in the files' unit.
#pragma once

#include <bifovea/depth_files.hpp>

#include "calibration/entries.hpp"

namespace bifovea::calibration {

Calibration from_middlebury(const File& file);

Calibration from_kitti(const File& file, const CalibrationHints& hints);

/// Kalibr's camchain, or the two sensor.yaml files that EuRoC made from one.
bool is_from_kalibr(const File& file);
Calibration from_kalibr(const std::vector<File>& files, const std::string& name,
                        const CalibrationHints& hints);

/// OpenCV's and ROS's.
Calibration from_matrices(const std::vector<File>& files, const std::string& name, bool fisheye);

/// Nothing if the entries state none.
std::optional<Size> stated_size(const Entries& entries);

template <std::size_t Count>
std::array<double, Count> matrix_of(const Entry& entry) {
  std::array<double, Count> matrix{};
  std::ranges::copy(entry.numbers({Count}), matrix.begin());
  return matrix;
}

/// With no distortion yet.
Camera camera_of(const Entry& matrix);

/// `model` names the lens, and may be null. `fisheye` is the user's word for it.
void add_lens(Camera& camera, const Entry* model, const Entry& coefficients, bool fisheye);

/// Throws a FileError that lists the kinds of calibration.
[[noreturn]] void refuse_unknown(const std::string& name);

/// What is unlike a real rig in a calibration whose lengths are in metres.
std::vector<std::string> doubts_about(const Calibration& calibration);

/// In the calibration's unit; it need not be exact.
double baseline_of(const Calibration& calibration);

}  // namespace bifovea::calibration
