#pragma once

#include "cli/outputs/outputs.hpp"

namespace bifovea::cli {

/// A text file, or "-" for standard output, to which any thread adds whole rows as they happen.
/// With no path it takes nothing.
class RowFile {
 public:
  RowFile(Outputs& files, const char* option, std::optional<std::string> path)
      : files_(files), path_(path == "-" ? "/dev/stdout" : std::move(path)) {
    if (path_) files.add_file(option, *path_, Content::other);
  }

  explicit operator bool() const { return path_.has_value(); }

  /// The first call makes the file, with `heading`, even if it has no rows.
  void add(std::string_view rows, std::string_view heading = {}) {
    if (!path_) return;
    const std::lock_guard lock(mutex_);
    if (file_ == nullptr) {
      file_ = &files_.open(*path_);
      file_->append(heading);
    }
    file_->append(rows);
  }

 private:
  Outputs& files_;
  std::optional<std::string> path_;
  std::mutex mutex_;
  system::PendingFile* file_ = nullptr;
};

}  // namespace bifovea::cli
