// A picture's bytes in the format that an ending names.
#pragma once

#include <bifovea/picture.hpp>

namespace bifovea::io {

/// PNG first, as the default.
inline const std::vector<std::string> lossless_endings{".png", ".webp", ".tif", ".tiff"};
inline const std::vector<std::string> picture_endings{".png",  ".jpg", ".jpeg",
                                                      ".webp", ".tif", ".tiff"};

/// Those that keep one channel as it is.
inline const std::vector<std::string> number_endings{".png", ".npy", ".tif", ".tiff"};

/// Whether the format has room for every bit of such pixels. JPEG then still compresses them.
bool can_hold(const std::string& ending, PixelType pixel);

/// For one of those endings. It keeps the top 8 bits where the format has no more.
std::string encode_picture(const std::string& ending, const Picture& picture,
                           std::optional<int> quality = {});

/// The same, or .npy, for pixels that it can_hold().
std::string encode_array(const std::string& ending, const HostArray& image,
                         std::optional<int> quality = {});

}  // namespace bifovea::io
