#pragma once

#include <map>
#include <string>
#include <string_view>

namespace bifovea::cli {

/// The text of each file of bench/peers/carried, by its name.
std::map<std::string, std::string_view> peer_scripts();

}  // namespace bifovea::cli
