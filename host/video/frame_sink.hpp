#pragma once

#include <bifovea/platform/files.hpp>
#include <bifovea/video.hpp>

namespace bifovea::video {

/// A video being written.
class FrameSink {
 public:
  explicit FrameSink(Size size) : size_(size) {}
  FrameSink(const FrameSink&) = delete;
  FrameSink& operator=(const FrameSink&) = delete;
  virtual ~FrameSink() = default;

  [[nodiscard]] Size size() const { return size_; }

  /// A frame of another size, as after a camera has changed its own, is scaled to the video's.
  void write(HostView<const Rgb> frame);
  /// After this its file is whole, and may be put in place.
  virtual void finish() = 0;

 private:
  virtual void encode(HostView<const Rgb> frame) = 0;

  Size size_;
};

/// Y4M if the name ends in .y4m or has no ending, else whatever FFmpeg makes of that ending. `file`
/// must outlive the sink.
std::unique_ptr<FrameSink> create_video(system::PendingFile& file, Size size, FrameRate rate);

}  // namespace bifovea::video
