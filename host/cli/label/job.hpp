#pragma once

#include <bifovea/labeling.hpp>
#include <bifovea/operation.hpp>

#include "cli/common/command.hpp"

namespace bifovea::cli {

/// What `bifovea label` was asked to do.
struct LabelJob {
  std::string mask;
  std::optional<std::string> output, stats;
  Value level;  ///< Of --threshold, if any.
  LabelParameters parameters;
};

ExitStatus label_picture(const LabelJob& job, const CommonOptions& common);
/// Its connectivity is a volume's.
ExitStatus label_volume(const LabelJob& job, const CommonOptions& common);

}  // namespace bifovea::cli
