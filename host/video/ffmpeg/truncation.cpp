#include "video/ffmpeg/truncation.hpp"

#include <cstring>
#include <utility>

namespace bifovea::ffmpeg {

std::int64_t TruncationCheck::length() const {
  return bytes_.stated_length().value_or(format_.pb->pos);
}

bool TruncationCheck::is_partial(const AVPacket& packet) {
  ++packets_;
  end_of_packets_ = packet.pos + packet.size;
  if (is("dv")) return end_of_packets_ > length();
  if (is("mjpeg") || is("jpeg_pipe")) {
    // Some cameras never write the marker, so its lack counts only in the last frame alone.
    const std::string_view jpeg(reinterpret_cast<const char*>(packet.data), packet.size);
    const bool has_end_marker = jpeg.rfind("\xff\xd9") != std::string_view::npos;
    const bool has_lost_it = std::exchange(last_had_end_marker_, has_end_marker) && !has_end_marker;
    if (has_lost_it && bytes_.tail().size() > 1 && jpeg.ends_with(bytes_.tail())) return true;
  }
  // A transport stream also marks the packet where two recordings were joined.
  return (packet.flags & AV_PKT_FLAG_CORRUPT) != 0 && !is("mpegts");
}

bool TruncationCheck::lacks_frames() const {
  return format_.pb != nullptr &&
         (index_reaches_past_the_end() || is_short_avi() || is_short_gif());
}

bool TruncationCheck::index_reaches_past_the_end() const {
#if BIFOVEA_HAS_INDEX_CALLS
  const int count = av().avformat_index_get_entries_count(&stream_);
  const AVIndexEntry* last =
      count > 0 ? av().avformat_index_get_entry(const_cast<AVStream*>(&stream_), count - 1)
                : nullptr;
#else
  const AVIndexEntry* last =
      stream_.nb_index_entries > 0 ? &stream_.index_entries[stream_.nb_index_entries - 1] : nullptr;
#endif
  return last != nullptr && last->pos + last->size > length();
}

/// Its index comes last, and so is the first thing lost. A writer to a pipe states no size.
bool TruncationCheck::is_short_avi() const {
  constexpr std::size_t size_offset = 4, header_bytes = 8;
  if (!is("avi") || bytes_.head().size() < header_bytes) return false;
  std::uint32_t size = 0;
  std::memcpy(&size, bytes_.head().data() + size_offset, sizeof size);
  return size != UINT32_MAX && std::cmp_greater(size + header_bytes, length()) &&
         packets_ < stream_.nb_frames;
}

/// The demuxer stops at the trailer, unless a frame runs into the end of the file.
bool TruncationCheck::is_short_gif() const {
  constexpr int trailer_bytes = 1;
  return is("gif") && format_.pb->eof_reached != 0 && end_of_packets_ + trailer_bytes < length() &&
         !bytes_.tail().ends_with(std::string_view("\0;", 2));
}

}  // namespace bifovea::ffmpeg
