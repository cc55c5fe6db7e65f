// Whether `bifovea stereo` has photos or streams, and whether its outputs' names suit that.
#pragma once

#include "host/cli/stereo_job.hpp"

namespace bifovea::cli {

/// The user's --format and --depth-format.
struct FolderFormats {
  std::optional<std::string> disparity;
  std::optional<std::string> depth;
};

/// Sets `is_stream` and each output's `ending`. Refuses, before any work is done, an output that
/// cannot be written or that would replace an input or another output.
void settle_targets(StereoJob& job, const FolderFormats& formats);

}  // namespace bifovea::cli
