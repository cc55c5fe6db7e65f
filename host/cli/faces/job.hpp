#pragma once

#include <bifovea/faces.hpp>
#include <string>

#include "cli/common/command.hpp"

namespace bifovea::cli {

/// What `bifovea faces` was asked to do.
struct FacesJob {
  std::vector<std::string> inputs;
  std::optional<std::string> cascade, boxes, overlay;
  FaceParameters parameters;
  std::optional<int> bits;
};

ExitStatus run_faces(const FacesJob& job, const CommonOptions& common);

}  // namespace bifovea::cli
