#pragma once

#include <map>
#include <mutex>

#include "video/ffmpeg/demuxer.hpp"
#include "video/ffmpeg/hardware.hpp"

namespace bifovea::ffmpeg {

struct DecodedFrame {
  std::shared_ptr<AVFrame> frame;
  bool has_lost_pixels = false;
  int coded_bits = 0;  ///< Of a hardware decoder's frame, whose surface may have room for more.
};

/// Turns one stream's packets into frames, and tells which of them have lost pixels.
class Decoder {
 public:
  Decoder(const Demuxer& demuxer, int cores);
  Decoder(const Demuxer& demuxer, const Hardware& hardware);
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;
  ~Decoder();

  /// `take_packet` gives null at the end, and so then does this. A packet that cannot be decoded
  /// is passed over, and `on_loss` gets the reason.
  DecodedFrame next(const std::function<const AVPacket*()>& take_packet,
                    const std::function<void(const std::string&)>& on_loss);

  /// For each of FFmpeg's messages, on any thread. Says whether it is from one of these.
  static bool hear(void* reporter, int level, const char* format);

 private:
  void prepare(const AVCodec* codec);
  void open();
  static AVPixelFormat choose_format(AVCodecContext* codec, const AVPixelFormat* offered);
  static int get_buffer(AVCodecContext* codec, AVFrame* frame, int flags);
  bool admits(int width, int height);

  const Demuxer& demuxer_;
  AVPixelFormat surfaces_ = AV_PIX_FMT_NONE;

  std::mutex mutex_;
  /// For each decoding thread, the mark of the frame that it is making: a byte that says "damaged".
  std::map<const AVCodecContext*, Owned<AVBufferRef>> marks_;
  std::optional<std::string> refusal_;

  Owned<AVCodecContext> codec_;
};

}  // namespace bifovea::ffmpeg
