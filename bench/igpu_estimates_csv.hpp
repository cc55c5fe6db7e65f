#pragma once

#include <string_view>

namespace bifovea::bench {

/// The text of igpu_estimates.csv. The build generates this function.
std::string_view igpu_estimates_csv();

}  // namespace bifovea::bench
