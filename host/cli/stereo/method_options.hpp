// The options of `bifovea stereo` that choose and set up a matcher.
#pragma once

#include "cli/common/parameter_flags.hpp"
#include "cli/stereo/job.hpp"

namespace bifovea::cli {

/// The heading of the options that need a calibration, and so a dense method.
inline constexpr const char* rig_group = "Calibration and depth";

/// What is absent takes the method's own default.
struct MethodWords {
  std::string name = "bm";
  std::optional<std::string> block;
  std::optional<double> speckle_range;  ///< In pixels, where the parameter counts sixteenths.
  bool fill = false;
  ParameterFlags flags;
};

void add_method_options(CLI::App& parser, MethodWords& words);

/// Refuses the options of other methods.
StereoMethod method_of(const MethodWords& words, const CLI::App& parser);

}  // namespace bifovea::cli
