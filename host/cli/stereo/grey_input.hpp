#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include <bifovea/host_image.hpp>

namespace bifovea::cli {

struct GreyInput {
  HostImage<std::uint8_t> image;
  /// What the user should know if the file had more than 8 bits.
  std::optional<std::string> depth_note;
};

/// Says that only the top 8 bits are used, in which the brightest pixel has this value.
std::string describe_depth(const std::filesystem::path& path, int bits, int brightest);

/// `bits` is the user's --bits.
GreyInput read_grey_input(const std::filesystem::path& path, std::optional<int> bits);

}  // namespace bifovea::cli
