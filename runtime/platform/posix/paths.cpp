// What a name stands for.
#include "platform/posix/paths.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <charconv>

#include <bifovea/platform/files.hpp>

namespace bifovea::system {
namespace {

namespace fs = std::filesystem;

constexpr int most_links = 40;

std::optional<FileId> id_of_descriptor(int descriptor) {
  struct stat status {};
  if (::fstat(descriptor, &status) != 0) return std::nullopt;
  return FileId{status.st_dev, status.st_ino};
}

}  // namespace

std::optional<FileId> id_of(const fs::path& path) {
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0) return std::nullopt;
  return FileId{status.st_dev, status.st_ino};
}

std::optional<FileId> id_of_standard_input() {
  return id_of_descriptor(STDIN_FILENO);
}

std::optional<FileId> id_of_standard_output() {
  return id_of_descriptor(STDOUT_FILENO);
}

std::optional<int> descriptor_named(fs::path path) {
  std::error_code ignored;
  for (int links = 0; links < most_links && fs::is_symlink(path, ignored); ++links) {
    if (fs::equivalent(path.parent_path(), "/proc/self/fd", ignored)) {
      const std::string name = path.filename();
      int descriptor = -1;
      std::from_chars(name.data(), name.data() + name.size(), descriptor);
      return descriptor;
    }
    path = path.parent_path() / fs::read_symlink(path, ignored);
  }
  return std::nullopt;
}

bool is_stream(const fs::path& path) {
  std::error_code ignored;
  const fs::file_status status = fs::status(path, ignored);
  return fs::is_fifo(status) || fs::is_character_file(status) || descriptor_named(path);
}

}  // namespace bifovea::system
