#pragma once

#include <bifovea/cutout.hpp>
#include <string>

#include "cli/common/command.hpp"

namespace bifovea::cli {

/// What `bifovea cutout` was asked to do.
struct CutoutJob {
  std::string photo;
  std::optional<std::string> mask, rgba, box, scribbles, object_colour, background_colour;
  std::optional<int> bits, soft_radius;
  bool is_soft = false, is_automatic = false;
  CutoutParameters parameters;
};

ExitStatus cut_out_photo(const CutoutJob& job, const CommonOptions& common);
ExitStatus cut_out_folder(const CutoutJob& job, const CommonOptions& common);

}  // namespace bifovea::cli
