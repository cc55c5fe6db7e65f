#pragma once

#include <bifovea/queue.hpp>

#include "video/ffmpeg/libraries.hpp"

namespace bifovea::ffmpeg {

/// A GPU's video engine, and FFmpeg's decoder that drives it.
struct Hardware {
  std::string name;
  Owned<AVBufferRef> device;
  const AVCodec* codec;
  AVPixelFormat surfaces;
};

/// NVDEC or VAAPI, on the queue's GPU. Throws a DeviceError that is just the reason if there is
/// none for the codec.
Hardware open_hardware(const Queue& queue, AVCodecID codec);

bool is_software_faster_for(const DeviceInfo& device);

}  // namespace bifovea::ffmpeg
