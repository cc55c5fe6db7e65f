// The two halves of read_cascade(), for those who keep a cascade's bytes.
#pragma once

#include <bifovea/faces.hpp>
#include <filesystem>
#include <string>

namespace bifovea::io {

/// A file that does not start like a cascade is refused before the rest is read.
std::string read_cascade_bytes(const std::filesystem::path& path);

/// Those of built_in_cascade(), or none in a build that leaves it out.
std::string built_in_model_bytes();

/// Throws a FileError that says what is wrong, and names no file.
Cascade decode_cascade(std::string_view bytes);

}  // namespace bifovea::io
