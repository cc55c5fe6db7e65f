#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace bifovea::detail {

/// Compiled programs on disk. It never throws: a damaged or unwritable cache is an empty one.
///
/// An entry is a format line, a checksum of the rest, the whole key, and the binary.
class DiskCache {
 public:
  /// BIFOVEA_CACHE_DIR, else "bifovea" in the user's cache folder, else no cache at all.
  static DiskCache from_environment();

  explicit DiskCache(std::optional<std::filesystem::path> folder) : folder_(std::move(folder)) {}

  [[nodiscard]] const std::optional<std::filesystem::path>& folder() const { return folder_; }

  [[nodiscard]] std::optional<std::string> load(const std::string& key) const;
  void store(const std::string& key, const std::string& binary) const;

 private:
  [[nodiscard]] std::filesystem::path entry_path(const std::string& key) const;

  std::optional<std::filesystem::path> folder_;
};

}  // namespace bifovea::detail
