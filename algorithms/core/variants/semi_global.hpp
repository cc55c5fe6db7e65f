// The shapes and variants of semi-global matching. None changes a result.
#pragma once

#include <bifovea/stereo.hpp>

#include "core/variants/variants.hpp"

namespace bifovea::tuning {

/// The sgm_sums.h and sgm_paths.cl of each variant explain the names.
struct PathShape {
  Variant variant = variants::semi_global_paths.portable;
  int held_candidates = 0;
  int run = 1;
  int volumes = 1;            ///< One of 16-bit sums, or else that many of bytes.
  bool cleared_sums = false;  ///< Rather than stored by a first direction.
  int group_size = 0;
  int crew = 0;  ///< The items that share a line.
  int chunk = 0;
  bool atomic_sums = false;
  bool both_ways = false;  ///< With atomic sums, the paths down and the paths up share a launch.

  int depth = 0;  ///< Of the portable variant.

  int words = 0;  ///< These four are of NVIDIA's.
  int lanes = 0;
  int ahead = 0;
  int select_batch = 0;

  int cpu_lines = 0;  ///< LINES, in the CPU's.
};

PathShape path_shape(const Device& device, Size size, const SemiGlobalParameters& parameters);

}  // namespace bifovea::tuning
