#pragma once

#include <bifovea/clip_recorder.hpp>
#include <bifovea/motion.hpp>

#include "cli/inputs/video_flags.hpp"
#include "cli/tracking/counting.hpp"

namespace bifovea::cli {

/// The files that each input has to itself.
struct MotionFiles {
  using Path = std::optional<std::string>;

  Path masks, raw_masks, overlay, background, load_state, save_state, mot, clips, ignore;
};

/// What `bifovea motion` was asked to do.
struct MotionJob {
  [[nodiscard]] bool confirms_tracks() const { return files.mot || counting.has_borders(); }

  std::vector<std::string> inputs;
  VideoFlags video;
  std::optional<int> files_at_once;
  MotionFiles files;
  std::optional<std::string> objects;
  bool lists_times = false;
  BackgroundParameters model;
  bool fill_holes = false;
  std::optional<int> min_area;  ///< If absent, the frame's size decides.
  std::optional<int> bits;
  TrackerParameters tracker;
  CountingFlags counting;
  ClipOptions clips;
};

/// Those of each input. Where there are several inputs, each has a name that sets its files apart.
std::vector<MotionFiles> files_of_inputs(const MotionJob& job);

ExitStatus run_motion(const MotionJob& job, const CommonOptions& common);

}  // namespace bifovea::cli
