// Volumes as files. read_volume() and write_volume() in <bifovea/io.hpp> are the public ends.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <bifovea/array.hpp>

namespace bifovea::io {

inline const std::vector<std::string> volume_endings{".npy", ".tif", ".tiff"};

/// A TIFF of several grey pages, or an NPY of three axes whose last is too long for a picture's
/// channels.
bool holds_volume(const std::filesystem::path& path);

/// As read_volume(), in int32. Values that are not whole, or do not fit, are refused.
HostArray read_integer_volume(const std::filesystem::path& path);

}  // namespace bifovea::io
