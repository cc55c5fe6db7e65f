#include <deque>

#include <bifovea/internal/vaapi_sharing.hpp>

#include "video/ffmpeg/frames.hpp"

namespace bifovea::ffmpeg {
namespace {

/// The first frame is always decoded in software, since no device is open yet. A hardware decoder
/// then starts over from the same packets, and has to give the same frame.
class FfmpegSource final : public video::FrameSource {
 public:
  FfmpegSource(video::FfmpegInput input, const video::SourceOptions& options)
      : input_(std::move(input)), options_(options) {}

  std::optional<video::RawFrame> next() override {
    if (!demuxer_) {
      demuxer_.emplace(std::move(input_), options_);
      decoder_ = std::make_unique<Decoder>(*demuxer_, options_.threads);
    }
    first_.reset();
    const DecodedFrame decoded = decode();
    if (!decoded.frame) return std::nullopt;
    if (frames_++ == 0) turn_ = turn_of(*decoded.frame, demuxer_->stream());
    video::Planes planes = reader_.planes_of(decoded, turn_);
    if (frames_ == 1) {
      first_ = planes;
      stretches_depth_ = av().av_pix_fmt_desc_get(static_cast<AVPixelFormat>(decoded.frame->format))
                             ->comp[0]
                             .depth < 16;
    }
    return video::RawFrame{std::move(planes), time_of(*decoded.frame), {}, decoded.has_lost_pixels};
  }

  [[nodiscard]] video::SourceFacts facts() const override {
    return {demuxer_->rate(), demuxer_->estimated_count(), stretches_depth_, demuxer_->is_live()};
  }

  video::DecoderChoice try_hardware(Queue& queue) override {
    const Device& device = queue.device();
    const AVCodecID codec = demuxer_->stream().codecpar->codec_id;
    if (!options_.insists_on_hardware && is_software_faster_for(device.info()))
      return {.reason = "NVDEC cannot share memory with OpenCL, so this many cores are faster"};
    try {
      const Hardware hardware = open_hardware(queue, codec);
      auto decoder = std::make_unique<Decoder>(*demuxer_, hardware);
      packets_taken_ = rehearse(*decoder, hardware.name);
      decoder_ = std::move(decoder);
      const bool stays = device.info().backend == "cuda" || opencl::shares_vaapi(device);
      return {hardware.name,
              detail::concat("the GPU decodes ", av().avcodec_get_name(codec),
                             stays ? " into its own memory"
                                   : ", and OpenCL gets the frames through the host")};
    } catch (const DeviceError& reason) {
      return {.reason = reason.what()};
    }
  }

 private:
  /// Those from `taken` on. The first frame's are kept for a hardware decoder.
  const AVPacket* take_packet(std::ptrdiff_t& taken) {
    constexpr std::size_t most_kept_bytes = std::size_t{256} << 20;
    const bool keeps = first_ || (frames_ == 0 && kept_bytes_ < most_kept_bytes);
    for (; !keeps && taken > 0; --taken) early_packets_.pop_front();
    if (taken == std::ssize(early_packets_)) {
      Owned<AVPacket> packet = demuxer_->next();
      if (!packet) return nullptr;
      kept_bytes_ += packet->size;
      early_packets_.push_back(std::move(packet));
    }
    return early_packets_[taken++].get();
  }

  DecodedFrame decode() {
    // A recording may start between key frames, and a camera must go on whatever it loses.
    std::string last_loss;
    bool has_lost_a_frame = false;
    const auto on_loss = [&](const std::string& reason) {
      if (last_loss.empty()) last_loss = reason;
      has_lost_a_frame = frames_ > 0;
      if (has_lost_a_frame && !demuxer_->is_remote())
        fail_damaged("this frame or one just after it is damaged: " + reason);
    };
    DecodedFrame decoded = decoder_->next([&] { return take_packet(packets_taken_); }, on_loss);
    if (!decoded.frame) {
      demuxer_->require_whole();
      if (frames_ == 0 && !last_loss.empty())
        demuxer_->fail("no frame can be decoded: " + last_loss);
    }
    if (decoded.has_lost_pixels && (!demuxer_->is_remote() || demuxer_->is_cut_off()))
      fail_damaged("this frame is damaged, and has lost pixels");
    decoded.has_lost_pixels = decoded.has_lost_pixels || has_lost_a_frame;
    return decoded;
  }

  [[noreturn]] void fail_damaged(const std::string& reason) const {
    if (demuxer_->is_cut_off()) demuxer_->require_whole();
    demuxer_->fail(reason);
  }

  /// Returns how many packets it has taken.
  std::ptrdiff_t rehearse(Decoder& decoder, const std::string& name) {
    std::ptrdiff_t taken = 0;
    const DecodedFrame again = decoder.next(
        [&] { return taken > packets_taken_ + most_extra_packets ? nullptr : take_packet(taken); },
        [](const std::string&) {});
    const video::Planes& first = first_.value();
    if (!again.frame || again.frame->hw_frames_ctx == nullptr) {
      throw DeviceError(detail::concat(name, " does not take this profile, depth or size (",
                                       first.format.size, ", ", first.format.bits,
                                       "-bit), or its driver is missing"));
    }
    if (to_picture(reader_.planes_of(again, turn_)).samples != to_picture(first).samples)
      throw DeviceError(name + " gave other pixels than software for the first frame");
    return taken;
  }

  [[nodiscard]] std::optional<double> time_of(const AVFrame& frame) const {
    if (!demuxer_->has_times() || frame.best_effort_timestamp == AV_NOPTS_VALUE)
      return std::nullopt;
    return static_cast<double>(frame.best_effort_timestamp) * av_q2d(demuxer_->stream().time_base);
  }

  /// A decoder that fails on every packet must not read a live source for ever.
  static constexpr std::ptrdiff_t most_extra_packets = 32;

  video::FfmpegInput input_;
  video::SourceOptions options_;
  std::optional<Demuxer> demuxer_;
  std::unique_ptr<Decoder> decoder_;
  FrameReader reader_;
  std::deque<Owned<AVPacket>> early_packets_;
  std::ptrdiff_t packets_taken_ = 0;  ///< Of those, by the decoder.
  std::size_t kept_bytes_ = 0;
  std::optional<video::Planes> first_;  ///< Until the second frame is asked for.
  std::int64_t frames_ = 0;
  imaging::Turn turn_;
  bool stretches_depth_ = false;
};

}  // namespace
}  // namespace bifovea::ffmpeg

std::unique_ptr<bifovea::video::FrameSource> bifovea::video::open_with_ffmpeg(
    FfmpegInput input, const SourceOptions& options) {
  ffmpeg::load_libraries("cannot read " + without_password(input.name), readable_without_ffmpeg);
  return std::make_unique<ffmpeg::FfmpegSource>(std::move(input), options);
}
