#pragma once

#include <bifovea/faces.hpp>
#include <string>

#include "cli/inputs/video_flags.hpp"

namespace bifovea::cli {

/// What `bifovea faces` was asked to do.
struct FacesJob {
  std::vector<std::string> inputs;
  VideoFlags video;
  std::optional<std::string> cascade, boxes, overlay;
  FaceParameters parameters;
  std::optional<int> bits;
};

ExitStatus run_faces(const FacesJob& job, const CommonOptions& common);

}  // namespace bifovea::cli
