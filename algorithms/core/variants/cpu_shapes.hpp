// The shapes of the kernels of kernels_cl/cpu/. No choice here changes a result.
#pragma once

#include <optional>

#include "core/variants/block_match.hpp"
#include "core/variants/shapes.hpp"

namespace bifovea::tuning {

/// kernels_cl/cpu/match.cl explains the names.
struct CpuMatchShape {
  int strip;
  int vectors;
  int band_rows;
  Variant variant;
};

/// Empty where the GPU's kernel is to run.
std::optional<CpuMatchShape> cpu_match_shape(const Device& device, const MatchProblem& problem);

CutShape cpu_cut_shape(const Device& device, int connectivity);

}  // namespace bifovea::tuning
