#pragma once

#include "video/ffmpeg/messages.hpp"
#include "video/ffmpeg/truncation.hpp"

namespace bifovea::ffmpeg {

/// The packets of an input's first video stream. It opens nothing but that input.
class Demuxer {
 public:
  Demuxer(video::FfmpegInput input, const video::SourceOptions& options);
  Demuxer(const Demuxer&) = delete;
  Demuxer& operator=(const Demuxer&) = delete;
  ~Demuxer();

  /// Null at the end.
  Owned<AVPacket> next();
  /// Throws unless it has ended where it should, with nothing missing.
  void require_whole() const;
  /// Whether its bytes have stopped coming, so that its last packet may be a part of one.
  [[nodiscard]] bool is_cut_off() const { return bytes_.failure().has_value(); }

  [[nodiscard]] const AVStream& stream() const { return *stream_; }
  [[nodiscard]] bool is_live() const;
  [[nodiscard]] bool is_remote() const { return video::can_reconnect(input_.kind); }
  [[nodiscard]] bool has_times() const {
    return (format_->iformat->flags & AVFMT_NOTIMESTAMPS) == 0;
  }
  [[nodiscard]] FrameRate rate() const;
  [[nodiscard]] std::size_t estimated_count() const;

  [[nodiscard]] std::string message(const std::string& reason) const;
  [[noreturn]] void fail(const std::string& reason) const { throw FileError(message(reason)); }

 private:
  struct Close {
    void operator()(AVFormatContext* format) const { av().avformat_close_input(&format); }
  };

  void open(const Listener& listener);
  const AVInputFormat* probe(const Listener& listener);
  void find_stream(const Listener& listener);
  void check_opening(int status, const Listener& listener) const;
  [[nodiscard]] bool reports_loss(const Listener& listener) const;
  [[nodiscard]] bool is_mp4() const;

  video::FfmpegInput input_;
  Watchdog watchdog_;
  Watchdog picture_watchdog_;  ///< A camera's sound may go on when its picture has stopped.
  ByteStream bytes_;
  std::unique_ptr<AVFormatContext, Close> format_;
  AVStream* stream_ = nullptr;
  std::optional<TruncationCheck> truncation_;
  std::int64_t packets_ = 0;
  bool has_ended_ = false;
  std::optional<std::string> loss_;
};

}  // namespace bifovea::ffmpeg
