#pragma once

#include <bifovea/host_image.hpp>
#include <string>

namespace bifovea::cli {

/// The picture of --ignore, as 255 where it is bright. Throws a FileError if it is not of the
/// frames' size.
HostImage<std::uint8_t> read_ignore_mask(const std::string& path, Size frame);

}  // namespace bifovea::cli
