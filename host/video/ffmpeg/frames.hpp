// FFmpeg's frames as ours.
#pragma once

#include "video/ffmpeg/decoder.hpp"

namespace bifovea::ffmpeg {

/// What the frame, or else its stream, says about how to show it. To the nearest quarter turn.
imaging::Turn turn_of(const AVFrame& frame, const AVStream& stream);

class FrameReader {
 public:
  /// YUV and most RGB stay as they are. Rarer layouts, such as palettes and Bayer, are converted.
  video::Planes planes_of(const DecodedFrame& decoded, imaging::Turn turn);

  /// A copy in another layout, with no change of colours.
  std::shared_ptr<AVFrame> converted(const AVFrame& frame, AVPixelFormat format);

 private:
  Owned<SwsContext> scaler_;
};

/// With memory for its pixels.
Owned<AVFrame> new_frame(Size size, AVPixelFormat format);

}  // namespace bifovea::ffmpeg
