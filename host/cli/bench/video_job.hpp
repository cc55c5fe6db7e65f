// The whole job, from a video file to a table of objects, timed as a user would time the command.
#pragma once

#include <bifovea/bench/runner.hpp>

namespace bifovea::cli {

class VideoJob {
 public:
  /// Throws a FileError if it is no video file.
  explicit VideoJob(const std::filesystem::path& file);

  /// Adds "video-1" for each device of the results, and "video-16" for each GPU.
  void time_devices(bench::Results& results, const bench::Watcher& watcher) const;

  [[nodiscard]] const std::string& file() const { return file_; }

 private:
  [[nodiscard]] bench::Measurement measure(const std::string& device, int copies) const;

  std::string file_;
  std::string identity_;  ///< Only results on the same file are compared.
};

}  // namespace bifovea::cli
