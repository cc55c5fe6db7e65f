// When the kernels of kernels_cl/cpu/ run, and in what shapes. No choice here changes a result.
#pragma once

#include <optional>

#include "core/tuning.hpp"

namespace bifovea::tuning {

/// kernels_cl/cpu/match.cl explains the names.
struct CpuMatchShape {
  int strip;
  int vectors;
  int band_rows;
};

/// Empty where the GPU's kernel is to run.
std::optional<CpuMatchShape> cpu_match_shape(const Device& device, const MatchProblem& problem);

CutShape cpu_cut_shape(const Device& device);

}  // namespace bifovea::tuning
