// What the operating system says about the machine, and about this process on it.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace bifovea::system {

/// The first line of a short file, such as those of /sys. Nothing if it cannot be read.
std::optional<std::string> first_line(const std::filesystem::path& path);

/// In the order of their names. None if the folder cannot be read.
std::vector<std::filesystem::path> entries_of(const std::filesystem::path& folder);

/// How this process stands with a device node.
struct NodeAccess {
  bool allowed = false;        ///< To read and to write it.
  std::string group = {};      ///< Its name, or its number if it has none.
  bool group_allowed = false;  ///< Whether that group may read and write it.
  bool user_listed = false;    ///< In that group's entry, which counts from the next login.
};

NodeAccess access_to(const std::filesystem::path& node);

/// Such as "Linux 6.1.0 x86_64".
std::string system_name();
/// Empty if it is not known.
std::string processor_name();
/// Drivers share host memory with no copy only in whole pages.
std::size_t page_bytes();
/// The memory that this process holds now.
std::size_t resident_bytes();
/// How much more it may map before it meets a limit of `ulimit`. Nothing if it has none.
std::optional<std::size_t> memory_left();
/// What its container may hold in all. Nothing if there is no limit.
std::optional<std::size_t> container_memory();
/// As in 2025-01-31T12:00:00Z.
std::string time_now();

}  // namespace bifovea::system
