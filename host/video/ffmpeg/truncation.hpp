#pragma once

#include "video/ffmpeg/byte_stream.hpp"

namespace bifovea::ffmpeg {

/// Many demuxers end a truncated file just as they would a whole one. This knows the signs that
/// each format gives.
class TruncationCheck {
 public:
  TruncationCheck(const AVFormatContext& format, const AVStream& stream, const ByteStream& bytes)
      : format_(format), stream_(stream), bytes_(bytes) {}

  /// Give it each of the stream's packets in turn.
  bool is_partial(const AVPacket& packet);
  /// For when the demuxer has ended.
  [[nodiscard]] bool lacks_frames() const;

 private:
  [[nodiscard]] bool is(std::string_view name) const { return format_.iformat->name == name; }
  [[nodiscard]] std::int64_t length() const;
  [[nodiscard]] bool index_reaches_past_the_end() const;
  [[nodiscard]] bool is_short_avi() const;
  [[nodiscard]] bool is_short_gif() const;

  const AVFormatContext& format_;
  const AVStream& stream_;
  const ByteStream& bytes_;
  std::int64_t packets_ = 0;
  std::int64_t end_of_packets_ = 0;
  bool last_had_end_marker_ = false;
};

}  // namespace bifovea::ffmpeg
