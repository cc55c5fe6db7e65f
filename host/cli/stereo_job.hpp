#pragma once

#include <filesystem>
#include <optional>
#include <variant>

#include <bifovea/stereo.hpp>

#include "host/cli/command.hpp"

namespace bifovea::cli {

/// What `bifovea stereo` was asked to do.
struct StereoJob {
  std::filesystem::path left;
  std::filesystem::path right;
  std::filesystem::path output;
  std::optional<std::filesystem::path> preview;
  std::optional<int> bits;
  std::optional<int> disparities;  ///< It overrides the method's; if absent, the width decides.
  std::variant<BlockMatchParameters, TileMatchParameters> method;
};

ExitStatus run_stereo(const StereoJob& job, const CommonOptions& common);

}  // namespace bifovea::cli
