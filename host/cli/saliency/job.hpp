#pragma once

#include <array>
#include <bifovea/saliency.hpp>
#include <string>

#include "cli/inputs/video_flags.hpp"

namespace bifovea::cli {

/// In the order of SaliencyChannel.
inline constexpr std::array channel_names{"intensity", "colour",  "orientation",
                                          "corners",   "flicker", "faces"};

/// What `bifovea saliency` was asked to do.
struct SaliencyJob {
  std::vector<std::string> inputs;
  VideoFlags video;
  std::optional<std::string> map, overlay, conspicuity, thumbnail, cascade;
  SaliencyParameters parameters;
  int fixations = 5;
  std::optional<Size> crop;
  std::optional<int> bits;
};

ExitStatus run_saliency(const SaliencyJob& job, const CommonOptions& common);

}  // namespace bifovea::cli
