#pragma once

#include <filesystem>
#include <string>

#include <bifovea/host_image.hpp>

namespace bifovea::io {

enum class DisparityFormat { pfm, npy, png };

/// The largest whole disparity that a 16-bit PNG holds; the least is 0.
inline constexpr int png_max_disparity = 255;

/// By the name's ending. Throws a ParameterError that lists the endings.
DisparityFormat disparity_format(const std::filesystem::path& path);

/// The bytes of the file that write_disparity would write.
std::string encode_disparity(const std::filesystem::path& path, HostView<const float> pixels);

}  // namespace bifovea::io
