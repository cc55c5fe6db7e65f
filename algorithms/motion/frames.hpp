#pragma once

#include <bifovea/frame.hpp>

namespace bifovea::motion {

/// Throws a ParameterError unless an image of this size and variant index has the format.
void require_format(const char* what, Size size, std::size_t pixel_type, FrameFormat format);

void require_format(const char* what, const Frame& frame, FrameFormat format);

/// The device image behind a call that takes host frames, made at the first.
class FrameUploader {
 public:
  Frame upload(Queue& queue, const HostFrame& frame, FrameFormat format);

 private:
  std::optional<AnyPixel<SharedImage>> shared_;
};

}  // namespace bifovea::motion
