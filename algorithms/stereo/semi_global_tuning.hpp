// The shapes and variants of semi-global matching. None changes a result.
#pragma once

#include <bifovea/stereo.hpp>

namespace bifovea::tuning {

/// kernels_cl/stereo/sgm_sums.h and sgm_paths.cl explain the names.
struct PathShape {
  int words;
  int lanes;
  bool byte_sums;
  int group_size;
  int chunk;
  int ahead;
  int select_batch;
  bool atomic_sums;
  bool both_ways;  ///< The paths down and the paths up share their launches.
  int band_steps;  ///< How far one launch walks.

  [[nodiscard]] int run() const { return words < 4 ? words : 4; }
  [[nodiscard]] int held_candidates() const { return 2 * words * lanes; }
};

PathShape path_shape(const Device& device, Size size, const SemiGlobalParameters& parameters);

}  // namespace bifovea::tuning
