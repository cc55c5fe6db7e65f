#include "video/ffmpeg/demuxer.hpp"

#include <bifovea/platform/environment.hpp>

#include <cmath>
#include <thread>

#include <bifovea/internal/text.hpp>

#include "io/pages.hpp"

namespace bifovea::ffmpeg {
namespace {

using video::SourceKind;

constexpr double default_timeout = 10;
constexpr const char* truncation = "it is truncated, or a part of it is missing";

std::optional<double> timeout_for(SourceKind kind, const video::SourceOptions& options) {
  if (!video::can_reconnect(kind)) return std::nullopt;  // A pipe's reader has its own.
  return options.timeout.value_or(default_timeout);
}

bool is_among(std::string_view names, const std::string& name) {
  return detail::contains(names, ' ' + name + ' ');
}

/// The demuxer for a source that is no stream of bytes, and the protocols that it may use.
std::pair<const char*, const char*> session_of(const video::FfmpegInput& input) {
  if (input.kind == SourceKind::camera) return {system::is_windows ? "dshow" : "v4l2", "none"};
  const std::string scheme = input.name.substr(0, input.name.find("://"));
  if (input.kind != SourceKind::url || !is_among(" rtsp rtsps rtp ", scheme))
    return {nullptr, "none"};
  return scheme == "rtp" ? std::pair("rtp", "rtp,udp") : std::pair("rtsp", "tcp,tls,rtp,udp");
}

}  // namespace

Demuxer::Demuxer(video::FfmpegInput input, const video::SourceOptions& options)
    : input_(std::move(input)),
      watchdog_(options.stop, timeout_for(input_.kind, options)),
      picture_watchdog_(watchdog_),
      bytes_(input_, watchdog_) {
  const Listener listener;
  open(listener);
  find_stream(listener);
  truncation_.emplace(*format_, *stream_, bytes_);
}

Demuxer::~Demuxer() {
  const Listener quiet;
  format_.reset();
}

std::string Demuxer::message(const std::string& reason) const {
  return "cannot read " + video::without_password(input_.name) + ": " + reason;
}

void Demuxer::check_opening(int status, const Listener& listener) const {
  if (status >= 0) return;
  if (const auto silence = watchdog_.verdict()) fail(*silence);
  if (bytes_.failure()) fail(*bytes_.failure());
  // FFmpeg's own words may quote a URL.
  std::string reason =
      input_.kind == SourceKind::url ? error_text(status) : listener.explain(status);
  if (status == AVERROR_INVALIDDATA)
    reason = "it is damaged, or no video that FFmpeg knows: " + reason;
  if (status == AVERROR_INVALIDDATA &&
      detail::contains(detail::lower_case(std::string(bytes_.head())), "<html"))
    reason = "it is a web page, not a video";
  constexpr std::array lasting{AVERROR_HTTP_UNAUTHORIZED, AVERROR_HTTP_FORBIDDEN,
                               AVERROR_PROTOCOL_NOT_FOUND};
  if (std::ranges::count(lasting, status) > 0) throw video::HopelessSource(message(reason));
  fail(reason);
}

const AVInputFormat* Demuxer::probe(const Listener& listener) {
  check_opening(bytes_.open(), listener);
  // Only the ending is a hint. FFmpeg would take a whole name such as "1%d.tga" for a sequence.
  const std::string path = input_.name.substr(
      0, input_.kind == SourceKind::url ? input_.name.find('?') : std::string::npos);
  const std::string hint = "input" + std::filesystem::path(path).extension().string();
  decltype(av().av_find_input_format("")) format = nullptr;
  check_opening(av().av_probe_input_buffer2(bytes_.context(), &format, hint.c_str(), nullptr, 0, 0),
                listener);
  if (is_among(" hls dash concat sdp imf vobsub avisynth vapoursynth ", format->name)) {
    throw video::HopelessSource(
        message("it is a playlist, and the files or addresses that one names are not opened; give "
                "them as inputs"));
  }
  if (is_among(" tty ", format->name))
    throw video::HopelessSource(message("it is text, not a video"));
  return format;
}

void Demuxer::open(const Listener& listener) {
  const auto [session, protocols] = session_of(input_);
  if (input_.kind == SourceKind::camera) load_cameras("cannot read " + input_.name);
  const AVInputFormat* kind =
      session != nullptr ? av().av_find_input_format(session) : probe(listener);
  if (kind == nullptr)
    throw video::HopelessSource(message(detail::concat("this FFmpeg has no ", session)));

  AVFormatContext* format = av().avformat_alloc_context();
  if (format == nullptr) throw std::bad_alloc();
  format->pb = bytes_.context();
  format->interrupt_callback = watchdog_.callback();
  format->io_open = [](AVFormatContext*, AVIOContext**, const char*, int, AVDictionary**) {
    return AVERROR(EPERM);
  };
  if (input_.kind == SourceKind::camera) format->flags |= AVFMT_FLAG_NONBLOCK;
  if (is_live()) format->max_analyze_duration = AV_TIME_BASE / 2;
  Dictionary options{{"protocol_whitelist", protocols},
                     {"rtsp_flags", "prefer_tcp"},
                     {"allowed_media_types", "video"},
                     {"pattern_type", "none"}};
  const std::string url =
      session != nullptr
          ? input_.name
          : "input" +
                std::filesystem::path(video::without_password(input_.name)).extension().string();
  const int status = av().avformat_open_input(&format, url.c_str(),
                                              const_cast<AVInputFormat*>(kind), options.get());
  format_.reset(format);
  check_opening(status, listener);
}

void Demuxer::find_stream(const Listener& listener) {
  const auto streams = [&] { return std::span(format_->streams, format_->nb_streams); };
  const auto check_sizes = [&] {
    for (const AVStream* stream : streams()) {
      const AVCodecParameters& stated = *stream->codecpar;
      if (stated.codec_type != AVMEDIA_TYPE_VIDEO || stated.width < 1 || stated.height < 1)
        continue;
      if (const auto fault = io::fault_of_size(stated.width, stated.height)) fail(*fault);
    }
  };
  check_sizes();
  // It decodes a few frames. What it fails to learn, the first frame will show.
  watchdog_.renew();
  av().avformat_find_stream_info(format_.get(), nullptr);
  check_sizes();
  if (reports_loss(listener)) loss_ = truncation;

  const auto is_cover = [](const AVStream* one) {
    return (one->disposition & AV_DISPOSITION_ATTACHED_PIC) != 0;
  };
  for (AVStream* one : streams()) {
    if (one->codecpar->codec_type != AVMEDIA_TYPE_VIDEO) continue;
    if (stream_ == nullptr || (is_cover(stream_) && !is_cover(one))) stream_ = one;
  }
  if (stream_ != nullptr) return;
  require_whole();
  fail(input_.bytes.empty() ? "it has no video stream" : "it is truncated or damaged");
}

/// Matroska's demuxer skips what is missing, and ends a truncated file as it would a whole one.
bool Demuxer::reports_loss(const Listener& listener) const {
  return listener.has_heard_from(format_.get()) &&
         std::string_view(format_->iformat->name).starts_with("matroska");
}

/// A server may send a whole MP4 with no length. Only a fragmented one can go on for ever.
bool Demuxer::is_live() const {
  const bool lists_its_frames = stream_ != nullptr && stream_->nb_frames > 0 && is_mp4() &&
                                !detail::contains(bytes_.head(), "mvex");
  return is_remote() && !bytes_.stated_length() && !lists_its_frames;
}

bool Demuxer::is_mp4() const {
  return std::string_view(format_->iformat->name).starts_with("mov");
}

Owned<AVPacket> Demuxer::next() {
  constexpr std::chrono::milliseconds until_a_camera_may_have_more(2);
  watchdog_.renew();
  picture_watchdog_.renew();
  while (!has_ended_) {
    const Listener listener;
    Owned<AVPacket> packet = own(av().av_packet_alloc());
    const int status = av().av_read_frame(format_.get(), packet.get());
    const bool is_ours = status >= 0 && packet->stream_index == stream_->index;
    const bool is_cut = is_ours && truncation_->is_partial(*packet);
    if ((is_cut || reports_loss(listener)) &&
        (!is_remote() || is_cut_off() || status == AVERROR_EOF)) {
      loss_ = truncation;
      has_ended_ = true;
    } else if (is_ours) {
      // An empty one repeats the last frame, but would tell a decoder that the video has ended.
      if (packet->size == 0) continue;
      if (std::string_view(format_->iformat->name) == "tiff_pipe" &&
          io::has_more_tiff_pages({reinterpret_cast<const char*>(packet->data),
                                   static_cast<std::size_t>(packet->size)}))
        loss_ = "a TIFF's later pages are not read from a URL; download it first";
      ++packets_;
      return packet;
    } else if (status < 0 && status != AVERROR(EAGAIN)) {
      if (status != AVERROR_EOF && !loss_) loss_ = error_text(status);
      if (truncation_->lacks_frames()) loss_ = truncation;
      has_ended_ = true;
    } else if (is_live() && picture_watchdog_.has_barked()) {
      has_ended_ = true;
    } else if (status < 0) {
      std::this_thread::sleep_for(until_a_camera_may_have_more);
    }
  }
  return nullptr;
}

void Demuxer::require_whole() const {
  for (const auto& reason : {watchdog_.verdict(), picture_watchdog_.verdict(), bytes_.failure()}) {
    if (reason) fail(*reason);
  }
  const bool needs_seeking =
      packets_ == 0 && format_->pb != nullptr && format_->pb->seekable == 0 && is_mp4();
  if (needs_seeking && is_remote())
    fail("this mp4's index comes last, and the server does not allow seeking; download it first");
  if (needs_seeking)
    fail("most mp4 files cannot be piped, since their index comes last; give the file's name");
  if (loss_) fail(*loss_);
}

/// For a variable rate it is the average.
FrameRate Demuxer::rate() const {
  const AVRational nominal = av().av_guess_frame_rate(format_.get(), stream_, nullptr);
  const auto value = [](AVRational rate) {
    return rate.num > 0 && rate.den > 0 ? av_q2d(rate) : 0;
  };
  const auto is_plausible = [](double rate) { return rate >= 0.01 && rate <= 10'000; };
  const double average = value(stream_->avg_frame_rate);
  if (is_plausible(average) && std::abs(average - value(nominal)) >= 0.01 * value(nominal))
    return {static_cast<int>(std::lround(100 * average)), 100};
  return is_plausible(value(nominal)) ? FrameRate{nominal.num, nominal.den} : FrameRate{};
}

std::size_t Demuxer::estimated_count() const {
  if (stream_->nb_frames > 0) return stream_->nb_frames;
  if (format_->duration <= 0 || is_live()) return 0;
  return std::llround(static_cast<double>(format_->duration) / AV_TIME_BASE * rate().per_second());
}

}  // namespace bifovea::ffmpeg
