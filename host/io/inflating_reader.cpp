#include "io/inflating_reader.hpp"

#define ZLIB_CONST
#include <zlib.h>

namespace bifovea::io {
namespace {

constexpr std::size_t piece_bytes = std::size_t{1} << 16;
/// Real grids shrink less than twentyfold, and blanks or zeros a thousandfold.
constexpr std::size_t most_growth = 200;
constexpr std::size_t free_bytes = std::size_t{64} << 20;
constexpr int gzip_with_any_window = 16 + MAX_WBITS;

}  // namespace

InflatingReader::InflatingReader(Reader& file) : file_(file) {
  if (file.peek(2) != "\x1f\x8b") return;
  stream_ = std::shared_ptr<z_stream>(new z_stream{}, [](z_stream* stream) {
    inflateEnd(stream);
    delete stream;
  });
  if (inflateInit2(stream_.get(), gzip_with_any_window) != Z_OK) throw std::bad_alloc();
  piece_.resize(piece_bytes);
}

std::string_view InflatingReader::take_some() {
  if (!stream_) return file_.take_some();
  z_stream& stream = *stream_;
  stream.next_out = reinterpret_cast<Bytef*>(piece_.data());
  stream.avail_out = piece_bytes;
  while (stream.avail_out == piece_bytes) {
    if (stream.avail_in == 0) {
      const std::string_view packed = file_.take_up_to(piece_bytes);
      if (packed.empty() && !within_member_) break;
      stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
      stream.avail_in = packed.size();
      packed_bytes_ += packed.size();
    }
    const int status = inflate(&stream, Z_NO_FLUSH);
    if (status == Z_MEM_ERROR) throw std::bad_alloc();
    if (status == Z_BUF_ERROR) {
      cut_off_ = true;
      break;
    }
    if (status != Z_OK && status != Z_STREAM_END) {
      file_.fail(detail::concat("its gzip data is damaged: ",
                                stream.msg != nullptr ? stream.msg : "no reason given"));
    }
    within_member_ = status == Z_OK;
    if (!within_member_) inflateReset(&stream);
  }
  unpacked_bytes_ += piece_bytes - stream.avail_out;
  if (unpacked_bytes_ > free_bytes + most_growth * (packed_bytes_ - stream.avail_in)) {
    file_.fail(detail::concat("it looks like a decompression bomb: it grows more than ",
                              most_growth, "-fold; if it is sound, unpack it with gunzip first"));
  }
  return std::string_view(piece_).substr(0, piece_bytes - stream.avail_out);
}

}  // namespace bifovea::io
