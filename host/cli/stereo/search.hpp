// The range of disparities that `bifovea stereo` searches, given the images and the output.
#pragma once

#include "cli/stereo/job.hpp"

namespace bifovea::cli {

struct Search {
  int min_disparity;
  int disparities;
};

/// Throws a ParameterError for what is wrong whatever the images are.
void check_search(const StereoJob& job);

/// `advised` is the count that a calibration gives.
Search choose_search(const StereoJob& job, Size size, std::optional<int> advised);

/// Says why, if the parameters leave no pixel of this size to match.
void note_if_nothing_matches(const BlockMatchParameters& parameters, Size size);

}  // namespace bifovea::cli
