#pragma once

#include <filesystem>
#include <string>

namespace bifovea::io {

/// A background model's state, or a checkpoint of training. One that is not whole is a FileError
/// here, before any device has been started for it.
std::string read_saved_state(const std::filesystem::path& path);

}  // namespace bifovea::io
