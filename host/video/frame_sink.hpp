#pragma once

#include "host/video/frame_source.hpp"

namespace bifovea::video {

/// With its parents, unless it is there already.
void make_folder(const std::filesystem::path& folder);

/// Numbered PNG files in a folder, which is made if need be.
class PngFolder {
 public:
  explicit PngFolder(std::filesystem::path folder);

  static std::string name_of(std::int64_t number);
  void write(std::int64_t number, const std::string& png) const;

 private:
  std::filesystem::path folder_;
};

/// A video being written. A file replaces its target only in finish().
class FrameSink {
 public:
  FrameSink() = default;
  FrameSink(const FrameSink&) = delete;
  FrameSink& operator=(const FrameSink&) = delete;
  virtual ~FrameSink() = default;

  virtual void write(std::int64_t number, const HostImage<Rgb>& frame) = 0;
  virtual void finish() = 0;
};

/// Whether the name is that of a folder: it has no ending, or is one already.
bool names_folder(const std::filesystem::path& path);

/// A folder of PNG files, Y4M, or by its ending whatever ffmpeg writes.
std::unique_ptr<FrameSink> create_frames(const std::filesystem::path& path, Size size,
                                         FrameRate rate);

}  // namespace bifovea::video
