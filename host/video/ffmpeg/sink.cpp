#include <bifovea/internal/text.hpp>

#include "video/ffmpeg/frames.hpp"

namespace bifovea::ffmpeg {
namespace {

namespace fs = std::filesystem;

/// What an encoder takes. Each list ends with a mark, and is null if anything goes.
struct Accepted {
  const AVPixelFormat* formats = nullptr;
  const AVRational* rates = nullptr;
};

Accepted accepted_by(const AVCodec* codec) {
#if BIFOVEA_HAS_SUPPORTED_CONFIG
  const void* formats = nullptr;
  const void* rates = nullptr;
  av().avcodec_get_supported_config(nullptr, codec, AV_CODEC_CONFIG_PIX_FORMAT, 0, &formats,
                                    nullptr);
  av().avcodec_get_supported_config(nullptr, codec, AV_CODEC_CONFIG_FRAME_RATE, 0, &rates, nullptr);
  return {static_cast<const AVPixelFormat*>(formats), static_cast<const AVRational*>(rates)};
#else
  return {codec->pix_fmts, codec->supported_framerates};
#endif
}

/// Players want 4:2:0. Those that have no YUV get the nearest to RGB that needs no palette.
AVPixelFormat format_for(AVCodecID codec, const AVPixelFormat* accepted) {
  if (codec == AV_CODEC_ID_MJPEG) return AV_PIX_FMT_YUVJ420P;
  std::vector<AVPixelFormat> usable;
  for (; accepted != nullptr && *accepted != AV_PIX_FMT_NONE; ++accepted) {
    if (*accepted != AV_PIX_FMT_PAL8) usable.push_back(*accepted);
  }
  if (usable.empty() || std::ranges::count(usable, AV_PIX_FMT_YUV420P) > 0)
    return AV_PIX_FMT_YUV420P;
  usable.push_back(AV_PIX_FMT_NONE);
  return av().avcodec_find_best_pix_fmt_of_list(usable.data(), AV_PIX_FMT_RGB24, 0, nullptr);
}

/// Players take HD for BT.709. It is used where the stream itself can say so.
void tag_colours(AVCodecContext& codec) {
  if ((av().av_pix_fmt_desc_get(codec.pix_fmt)->flags & AV_PIX_FMT_FLAG_RGB) != 0) return;
  constexpr std::array with_tags{AV_CODEC_ID_H264, AV_CODEC_ID_HEVC, AV_CODEC_ID_VP9,
                                 AV_CODEC_ID_AV1, AV_CODEC_ID_MPEG2VIDEO};
  const bool is_hd =
      std::min(codec.width, codec.height) >= 720 || std::max(codec.width, codec.height) >= 1280;
  codec.colorspace = is_hd && std::ranges::count(with_tags, codec.codec_id) > 0 ? AVCOL_SPC_BT709
                                                                                : AVCOL_SPC_BT470BG;
  codec.color_range = codec.pix_fmt == AV_PIX_FMT_YUVJ420P ? AVCOL_RANGE_JPEG : AVCOL_RANGE_MPEG;
  codec.color_primaries = AVCOL_PRI_BT709;
  codec.color_trc = AVCOL_TRC_BT709;
}

class FfmpegSink final : public video::FrameSink {
 public:
  FfmpegSink(system::PendingFile& file, Size size, FrameRate rate) : FrameSink(size), file_(file) {
    const Listener listener;
    // Most containers are finished by going back to their start, which a pipe does not allow.
    if (file.temporary().empty())
      seekable_.emplace(fs::temp_directory_path() /
                        (".bifovea" + file.name().extension().string()));
    const std::string url = "file:" + (seekable_ ? *seekable_ : file_).temporary().string();
    AVFormatContext* format = nullptr;
    av().avformat_alloc_output_context2(&format, nullptr, nullptr, url.c_str());
    format_.reset(format);
    if (!format_) fail("FFmpeg knows no video format by that ending");
    is_still_ = std::string_view(format->oformat->name) == "image2";
    open_encoder(
        av().av_guess_codec(format->oformat, nullptr, url.c_str(), nullptr, AVMEDIA_TYPE_VIDEO),
        rate, listener);
    if ((format->oformat->flags & AVFMT_NOFILE) == 0) {
      check(av().avio_open2(&format->pb, url.c_str(), AVIO_FLAG_WRITE, nullptr, nullptr), listener);
    } else if (!is_still_) {
      fail("that format is not one file");
    }
    Dictionary options{{"update", "1"}};
    check(av().avformat_write_header(format, options.get()), listener);
  }

  ~FfmpegSink() override {
    const Listener quiet;
    codec_.reset();
    format_.reset();
  }

  void finish() override {
    const Listener listener;
    send(nullptr, listener);
    check(av().av_write_trailer(format_.get()), listener);
    check(av().avio_closep(&format_->pb), listener);
    if (!seekable_) return;
    for (io::Reader whole(seekable_->temporary()); !whole.peek(1).empty();)
      file_.append(whole.take_some());
  }

 private:
  struct Close {
    void operator()(AVFormatContext* format) const {
      av().avio_closep(&format->pb);
      av().avformat_free_context(format);
    }
  };

  [[noreturn]] void fail(const std::string& reason) const {
    throw FileError("cannot write " + file_.name().string() + ": " + reason);
  }

  void check(int status, const Listener& listener) const {
    if (status < 0) fail(listener.explain(status));
  }

  void open_encoder(AVCodecID id, FrameRate rate, const Listener& listener) {
    constexpr int largest_in_mpeg4 = 65535, quantiser = 3;
    const AVCodec* encoder = av().avcodec_find_encoder(id);
    if (encoder == nullptr) fail("this FFmpeg has no video encoder for that ending");
    const Accepted accepted = accepted_by(encoder);
    codec_ = own(av().avcodec_alloc_context3(encoder));
    AVCodecContext& codec = *codec_;
    codec.pix_fmt = format_for(id, accepted.formats);
    const int sides =
        is_still_ && codec.pix_fmt != AV_PIX_FMT_YUV420P ? 1 : 2;  // 4:2:0 wants even ones.
    codec.width = detail::round_up(size().width, sides);
    codec.height = detail::round_up(size().height, sides);
    av().av_reduce(&codec.framerate.num, &codec.framerate.den, rate.frames, rate.seconds,
                   largest_in_mpeg4);
    if (accepted.rates != nullptr)
      codec.framerate = accepted.rates[av().av_find_nearest_q_idx(codec.framerate, accepted.rates)];
    codec.time_base = av_inv_q(codec.framerate);
    codec.thread_count = 0;
    codec.flags |= AV_CODEC_FLAG_QSCALE;
    codec.global_quality = quantiser * FF_QP2LAMBDA;
    if ((format_->oformat->flags & AVFMT_GLOBALHEADER) != 0)
      codec.flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
    tag_colours(codec);
    check(av().avcodec_open2(&codec, nullptr, nullptr), listener);

    AVStream* stream = av().avformat_new_stream(format_.get(), nullptr);
    if (stream == nullptr) throw std::bad_alloc();
    check(av().avcodec_parameters_from_context(stream->codecpar, &codec), listener);
    stream->time_base = codec.time_base;
    stream->avg_frame_rate = codec.framerate;

    padded_ = new_frame({codec.width, codec.height}, AV_PIX_FMT_RGB24);
    std::fill_n(padded_->data[0], std::size_t{1} * padded_->linesize[0] * codec.height, 0);
    scaler_ = own(av().sws_getCachedContext(nullptr, codec.width, codec.height, AV_PIX_FMT_RGB24,
                                            codec.width, codec.height, codec.pix_fmt, SWS_BICUBIC,
                                            nullptr, nullptr, nullptr));
    const int* matrix = av().sws_getCoefficients(
        codec.colorspace == AVCOL_SPC_BT709 ? SWS_CS_ITU709 : SWS_CS_ITU601);
    av().sws_setColorspaceDetails(scaler_.get(), matrix, 1, matrix,
                                  static_cast<int>(codec.color_range == AVCOL_RANGE_JPEG), 0,
                                  1 << 16, 1 << 16);
  }

  void encode(HostView<const Rgb> pixels) override {
    if (is_still_ && frames_ > 0) fail("a still picture holds only one frame");
    const Listener listener;
    detail::copy_rows(detail::host_region(pixels),
                      {reinterpret_cast<std::byte*>(padded_->data[0]),
                       static_cast<std::size_t>(padded_->linesize[0]), 0, 0});
    const Owned<AVFrame> frame = new_frame({codec_->width, codec_->height}, codec_->pix_fmt);
    av().sws_scale(scaler_.get(), padded_->data, padded_->linesize, 0, codec_->height, frame->data,
                   frame->linesize);
    frame->pts = frames_++;
    frame->quality = codec_->global_quality;
    frame->colorspace = codec_->colorspace;
    frame->color_range = codec_->color_range;
    send(frame.get(), listener);
  }

  void send(const AVFrame* frame, const Listener& listener) {
    check(av().avcodec_send_frame(codec_.get(), frame), listener);
    const Owned<AVPacket> packet = own(av().av_packet_alloc());
    for (int status = 0;
         (status = av().avcodec_receive_packet(codec_.get(), packet.get())) != AVERROR(EAGAIN) &&
         status != AVERROR_EOF;) {
      check(status, listener);
      packet->duration = 1;
      av().av_packet_rescale_ts(packet.get(), codec_->time_base, format_->streams[0]->time_base);
      check(av().av_interleaved_write_frame(format_.get(), packet.get()), listener);
    }
  }

  system::PendingFile& file_;
  std::optional<system::PendingFile> seekable_;
  std::unique_ptr<AVFormatContext, Close> format_;
  Owned<AVCodecContext> codec_;
  Owned<AVFrame> padded_;
  Owned<SwsContext> scaler_;
  bool is_still_ = false;
  std::int64_t frames_ = 0;
};

}  // namespace
}  // namespace bifovea::ffmpeg

std::unique_ptr<bifovea::video::FrameSink> bifovea::video::create_with_ffmpeg(
    system::PendingFile& file, Size size, FrameRate rate) {
  ffmpeg::load_libraries("cannot write " + file.name().string(), writable_without_ffmpeg);
  return std::make_unique<ffmpeg::FfmpegSink>(file, size, rate);
}
