#pragma once

#include <bifovea/platform/files.hpp>

#include "video/frame_source.hpp"

namespace bifovea::video {

/// A video being written.
class FrameSink {
 public:
  FrameSink() = default;
  FrameSink(const FrameSink&) = delete;
  FrameSink& operator=(const FrameSink&) = delete;
  virtual ~FrameSink() = default;

  virtual void write(const HostImage<Rgb>& frame) = 0;
  /// After this its file is whole, and may be put in place.
  virtual void finish() = 0;
};

/// Y4M if the name ends in .y4m or has no ending, else whatever ffmpeg makes of that ending. `file`
/// must outlive the sink.
std::unique_ptr<FrameSink> create_video(system::PendingFile& file, Size size, FrameRate rate);

}  // namespace bifovea::video
