#pragma once

#include <filesystem>

#include "host/cli/faces_job.hpp"

namespace bifovea::cli {

/// One photo or one video.
struct FacesInput {
  std::filesystem::path path;
  bool is_video = false;
  std::string name;  ///< Its file's name; its whole path if another input has that name too.
  std::optional<std::filesystem::path> overlay;
};

struct FacesInputs {
  std::vector<FacesInput> all;
  /// The folders that could not be listed, and why.
  std::vector<std::pair<std::string, std::string>> unlisted;
  std::optional<std::filesystem::path> overlay_folder;
};

/// Opens the folders, and names each input's overlay. Refuses, before any work is done, outputs
/// that cannot be written or would replace an input.
FacesInputs plan_inputs(const FacesJob& job);

}  // namespace bifovea::cli
