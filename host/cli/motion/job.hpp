#pragma once

#include <bifovea/motion.hpp>
#include <filesystem>
#include <optional>

#include "cli/common/command.hpp"

namespace bifovea::cli {

/// What `bifovea motion` was asked to do.
struct MotionJob {
  using Path = std::optional<std::string>;

  std::string input;
  Path masks, raw_masks, objects, overlay, background, load_state, save_state;
  BackgroundParameters model;
  bool fill_holes = false;
  std::optional<int> min_area;  ///< If absent, the frame's size decides.
  std::optional<int> bits;
  TrackerParameters tracker;
};

ExitStatus run_motion(const MotionJob& job, const CommonOptions& common);

}  // namespace bifovea::cli
