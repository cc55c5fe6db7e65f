#pragma once

#include <filesystem>
#include <optional>

namespace bifovea::system {

/// The descriptor of this process that a name such as /dev/stdout or /dev/fd/3 stands for.
std::optional<int> descriptor_named(std::filesystem::path path);

}  // namespace bifovea::system
