#pragma once

#include <array>
#include <optional>

#include "cli/common/command.hpp"

namespace bifovea::cli {

inline constexpr std::array plane_options{"--source", "--sink", "--right", "--down", "--behind"};

/// The file of each of those.
using PlaneFiles = std::array<std::optional<std::string>, plane_options.size()>;

ExitStatus cut_volume(const PlaneFiles& files, const std::string& output,
                      const CommonOptions& common);

}  // namespace bifovea::cli
