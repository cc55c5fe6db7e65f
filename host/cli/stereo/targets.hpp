// Whether `bifovea stereo` has photos or streams, and whether its outputs' names suit that.
#pragma once

#include "cli/outputs/outputs.hpp"
#include "cli/stereo/job.hpp"

namespace bifovea::cli {

/// The user's --format and --depth-format.
struct FolderFormats {
  std::optional<std::string> disparity;
  std::optional<std::string> depth;
};

/// Sets `is_stream` and each output's `ending`.
void settle_targets(StereoJob& job, const FolderFormats& formats);

/// Adds the job's inputs, and those of its outputs that are one file.
void add_files(Outputs& files, const StereoJob& job);

}  // namespace bifovea::cli
