#include "io/codecs/jpeg_scans.hpp"

namespace bifovea::io {
namespace {

constexpr std::size_t most_scans = 100;  // The most that libjpeg's own programs write.
constexpr std::size_t free_pixels = std::size_t{1} << 26;
constexpr std::size_t pixels_for_a_byte = 4096;  // Twice what Huffman codes give a blank picture.

constexpr unsigned start_of_scan = 0xda;
constexpr unsigned end_of_image = 0xd9;

/// A stuffed zero, a restart marker and padding do not.
bool starts_segment(unsigned code) {
  return code >= 0xc0 && code != 0xff && (code < 0xd0 || code > 0xd8);
}

}  // namespace

void check_jpeg_scans(const Reader& reader, Size size, std::string_view rest) {
  const auto byte = [&](std::size_t at) -> unsigned {
    if (at >= rest.size()) reader.fail_truncated();
    return static_cast<unsigned char>(rest[at]);
  };
  std::size_t scans = 1;
  std::size_t at = 0;
  for (unsigned code = 0; code != end_of_image;) {
    at = std::min(rest.find('\xff', at), rest.size()) + 1;
    code = byte(at);
    if (code == start_of_scan && ++scans > most_scans) {
      reader.fail(detail::concat("the JPEG has more than ", most_scans, " scans"));
    }
    if (code != end_of_image && starts_segment(code)) at += 1 + (byte(at + 1) << 8 | byte(at + 2));
  }
  if (scans * size.area() > free_pixels + pixels_for_a_byte * at) {
    reader.fail(detail::concat("it looks like a decompression bomb: ", at, " bytes for ", scans,
                               scans == 1 ? " scan of " : " scans of ", size));
  }
}

}  // namespace bifovea::io
