// The order of a folder's frames, which only their names tell.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace bifovea::video {

/// Whether `a` comes first when runs of digits count as numbers.
bool in_natural_order(std::string_view a, std::string_view b);

/// Why that order may not be the one in which the frames were taken, or may lack some of them.
std::optional<std::string> doubt_about_order(const std::vector<std::filesystem::path>& frames);

/// Why two lists of one length may not pair up in order.
std::optional<std::string> doubt_about_pairs(const std::vector<std::filesystem::path>& left,
                                             const std::vector<std::filesystem::path>& right);

}  // namespace bifovea::video
