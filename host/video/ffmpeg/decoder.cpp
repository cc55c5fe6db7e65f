#include "video/ffmpeg/decoder.hpp"

namespace bifovea::ffmpeg {
namespace {

/// Whether a decoder's message means that pixels of its current frame are lost. Not every decoder
/// flags such a frame, and before FFmpeg 6.1 the flag could get lost between threads.
bool means_lost_pixels(AVCodecID codec, int level, std::string_view format) {
  if (format.starts_with("concealing ")) return true;
  // These two also report errors in metadata, of which ordinary recordings are full.
  return level <= AV_LOG_ERROR && codec != AV_CODEC_ID_H264 && codec != AV_CODEC_ID_MJPEG;
}

}  // namespace

Decoder::Decoder(const Demuxer& demuxer, int cores) : demuxer_(demuxer) {
  constexpr std::int64_t most_pixels_in_flight = std::int64_t{1} << 28;
  constexpr Size fast_enough_on_one_thread{1920, 1088};
  const AVCodecID id = demuxer.stream().codecpar->codec_id;
  const AVCodec* codec = av().avcodec_find_decoder(id);
  if (codec == nullptr)
    demuxer.fail(detail::concat("this FFmpeg has no decoder for ", av().avcodec_get_name(id)));
  prepare(codec);
  const std::int64_t pixels =
      std::max(std::int64_t{codec_->width} * codec_->height, std::int64_t{1});
  // Frame threads spend much of their time waiting for each other's reference frames.
  const int threads = demuxer.is_live() ? cores : cores + cores / 2;
  codec_->thread_count =
      static_cast<int>(std::clamp<std::int64_t>(most_pixels_in_flight / pixels, 1, threads));
  // Each thread that takes a whole frame delays the result by one.
  if (demuxer.is_live() && pixels <= static_cast<std::int64_t>(fast_enough_on_one_thread.area()))
    codec_->thread_type = FF_THREAD_SLICE;
  open();
}

Decoder::Decoder(const Demuxer& demuxer, const Hardware& hardware)
    : demuxer_(demuxer), surfaces_(hardware.surfaces) {
  prepare(hardware.codec);
  codec_->hw_device_ctx = av().av_buffer_ref(hardware.device.get());
  codec_->thread_count = 1;
  codec_->extra_hw_frames = video::most_held_surfaces + 1;
  open();
}

Decoder::~Decoder() {
  const Listener quiet;
  codec_.reset();
}

void Decoder::prepare(const AVCodec* codec) {
  codec_ = own(av().avcodec_alloc_context3(codec));
  if (av().avcodec_parameters_to_context(codec_.get(), demuxer_.stream().codecpar) < 0)
    throw std::bad_alloc();
  codec_->pkt_timebase = demuxer_.stream().time_base;
  codec_->max_pixels = max_image_pixels;
  codec_->flags |= AV_CODEC_FLAG_UNALIGNED;  // Else less is cropped than the stream says.
  if (codec->id == AV_CODEC_ID_MJPEG) codec_->err_recognition |= AV_EF_EXPLODE;
  codec_->opaque = this;
  codec_->get_format = choose_format;
  codec_->get_buffer2 = get_buffer;
#if LIBAVCODEC_VERSION_MAJOR < 60
  AV_NOWARN_DEPRECATED(codec_->thread_safe_callbacks = 1;)
#endif
}

void Decoder::open() {
  const Listener listener;
  if (const int status = av().avcodec_open2(codec_.get(), nullptr, nullptr); status < 0)
    demuxer_.fail("its decoder did not start: " + listener.explain(status));
}

bool Decoder::admits(int width, int height) {
  auto fault = width > 0 && height > 0 ? io::fault_of_size(width, height) : std::nullopt;
  if (!fault) return true;
  const std::lock_guard lock(mutex_);
  refusal_ = std::move(fault);
  return false;
}

AVPixelFormat Decoder::choose_format(AVCodecContext* codec, const AVPixelFormat* offered) {
  auto& self = *static_cast<Decoder*>(codec->opaque);
  if (!self.admits(codec->width, codec->height)) return AV_PIX_FMT_NONE;
  for (const AVPixelFormat* format = offered; *format != AV_PIX_FMT_NONE; ++format) {
    if (*format == self.surfaces_) return *format;
  }
  return av().avcodec_default_get_format(codec, offered);
}

int Decoder::get_buffer(AVCodecContext* codec, AVFrame* frame, int flags) {
  auto& self = *static_cast<Decoder*>(codec->opaque);
  if (!self.admits(codec->width, codec->height)) return AVERROR(EINVAL);
  av().av_buffer_unref(&frame->opaque_ref);
  frame->opaque_ref = av().av_buffer_allocz(1);
  if (frame->opaque_ref == nullptr) return AVERROR(ENOMEM);
  {
    const std::lock_guard lock(self.mutex_);
    self.marks_[codec].reset(av().av_buffer_ref(frame->opaque_ref));
  }
  return av().avcodec_default_get_buffer2(codec, frame, flags);
}

bool Decoder::hear(void* reporter, int level, const char* format) {
  if (reporter == nullptr || *static_cast<const AVClass**>(reporter) != av().avcodec_get_class())
    return false;
  const auto* codec = static_cast<const AVCodecContext*>(reporter);
  if (codec->get_buffer2 != get_buffer) return false;
  if (!means_lost_pixels(codec->codec_id, level, format)) return true;
  auto& self = *static_cast<Decoder*>(codec->opaque);
  const std::lock_guard lock(self.mutex_);
  if (const auto mark = self.marks_.find(codec); mark != self.marks_.end() && mark->second)
    *mark->second->data = 1;
  return true;
}

DecodedFrame Decoder::next(const std::function<const AVPacket*()>& take_packet,
                           const std::function<void(const std::string&)>& on_loss) {
  Owned<AVFrame> frame = own(av().av_frame_alloc());
  while (true) {
    const Listener listener;
    int status = av().avcodec_receive_frame(codec_.get(), frame.get());
    if (status == 0) break;
    if (status == AVERROR_EOF) return {};
    if (status == AVERROR(EAGAIN)) status = av().avcodec_send_packet(codec_.get(), take_packet());
    if (status >= 0 || status == AVERROR_EOF) continue;
    if (const std::lock_guard lock(mutex_); refusal_) demuxer_.fail(*refusal_);
    on_loss(listener.explain(status));
  }
  const std::lock_guard lock(mutex_);
  const bool has_lost_pixels = (frame->opaque_ref != nullptr && *frame->opaque_ref->data != 0) ||
                               frame->decode_error_flags != 0 ||
                               (frame->flags & AV_FRAME_FLAG_CORRUPT) != 0;
  const int coded_bits =
      frame->format == surfaces_ ? av().av_pix_fmt_desc_get(codec_->sw_pix_fmt)->comp[0].depth : 0;
  return {std::move(frame), has_lost_pixels, coded_bits};
}

}  // namespace bifovea::ffmpeg
