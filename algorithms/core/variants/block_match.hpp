// The shapes and variants of block matching. None changes a result.
#pragma once

#include <bifovea/geometry.hpp>

#include "core/variants/variants.hpp"

namespace bifovea::tuning {

struct MatchProblem {
  Size pixels;
  int disparities;
  int block;
  bool wide_costs;
  bool clamped;
};

/// kernels_cl/stereo/match.cl explains the names.
struct MatchShape {
  int strip;  ///< Even; in NVIDIA's variant, a multiple of 4.
  int depth;  ///< One, two or four words of costs.
  int lanes;  ///< Whole segments, with lanes * depth covering the disparities.
  int strips;
  int band_rows;
  Variant variant = variants::block_match.portable;
  int segment_quads = 1;
};

inline constexpr int most_group_pixels = 128;  ///< strip * strips.

/// How far past the last window and the last candidate any MatchShape may read.
inline constexpr int match_column_overrun = most_group_pixels + 32;
inline constexpr int match_candidate_overrun = 128;

MatchShape match_shape(const Device& device, const MatchProblem& problem);

}  // namespace bifovea::tuning
