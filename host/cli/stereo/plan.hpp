// What follows from a job once its images' format is known, and what the user should hear of it.
#pragma once

#include "cli/stereo/search.hpp"

namespace bifovea::cli {

struct StereoPlan {
  FrameFormat left;
  FrameFormat right;
  Search search;
  std::optional<StereoRig> rig = {};
  DepthGeometry geometry = {};  ///< The rig's.
  double metres_per_unit = 1;
};

/// Throws a FileError that names both inputs.
void require_one_size(const StereoJob& job, Size left, Size right);

/// Says how an input of 16-bit samples is read.
void note_deep_input(const StereoJob& job, const std::filesystem::path& path, int bits,
                     int brightest);

/// Reads the calibration.
StereoPlan plan_stereo(const StereoJob& job, FrameFormat left, FrameFormat right);

}  // namespace bifovea::cli
