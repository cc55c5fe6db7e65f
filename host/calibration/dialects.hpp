// From entries to a Calibration whose lengths are still in the files' unit.
#pragma once

#include <bifovea/depth_files.hpp>

#include "host/calibration/entries.hpp"

namespace bifovea::calibration {

Calibration from_middlebury(const File& file);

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

}  // namespace bifovea::calibration
