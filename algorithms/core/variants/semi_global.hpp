// The shapes and variants of semi-global matching. None changes a result.
#pragma once

#include <bifovea/stereo.hpp>

#include "core/variants/variants.hpp"

namespace bifovea::tuning {

/// kernels_cl/stereo/sgm_sums.h and sgm_paths.cl explain the names.
struct PathShape {
  int words = 1;
  int lanes = 1;
  bool byte_sums = false;
  int group_size = 0;
  int chunk = 0;
  int ahead = 0;
  int select_batch = 1;
  bool atomic_sums = false;
  bool both_ways = false;  ///< With atomic sums, the paths down and the paths up share a launch.
  int cpu_lines = 0;       ///< LINES, in the CPU's variant.
  Variant variant = variants::semi_global_paths.portable;

  [[nodiscard]] int run() const { return words < 4 ? words : 4; }
  [[nodiscard]] int held_candidates() const { return 2 * words * lanes; }
};

PathShape path_shape(const Device& device, Size size, const SemiGlobalParameters& parameters);

}  // namespace bifovea::tuning
