#pragma once

#include <optional>
#include <string_view>

#include <bifovea/picture.hpp>

namespace bifovea::io {

/// The orientation, 1 to 8, in a JPEG's APP1 segment or a PNG's eXIf chunk, if it has one.
std::optional<int> exif_orientation(std::string_view exif);

Picture turned_upright(Picture picture, int orientation);
HostArray turned_upright(HostArray image, int orientation);

}  // namespace bifovea::io
