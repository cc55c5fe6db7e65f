// One decoder and encoder for each format. Decoders start at the file's first byte.
#pragma once

#include <string>

#include <bifovea/array.hpp>
#include <bifovea/picture.hpp>

#include "io/reader.hpp"

namespace bifovea::io {

enum class Format { png, jpeg, pnm, pfm, npy, unknown };

/// By the first bytes, which stay unread.
Format sniff(Reader& reader);

/// Whichever of the formats it is.
Picture decode_picture(Reader& reader);

Picture decode_png(Reader& reader);
Picture decode_jpeg(Reader& reader);
Picture decode_pnm(Reader& reader);
Picture decode_npy_picture(Reader& reader);
HostImage<float> decode_npy_floats(Reader& reader);
HostImage<float> decode_pfm(Reader& reader);

std::string encode_png(HostView<const std::uint8_t> grey);
std::string encode_png(HostView<const std::uint16_t> grey);
std::string encode_png(HostView<const Rgb> colour);
std::string encode_png(HostView<const Rgb> colour, HostView<const std::uint8_t> alpha);
std::string encode_pfm(HostView<const float> values);
std::string encode_npy(HostView<const float> values);
std::string encode_npy(HostView<const std::int32_t> values);
std::string encode_npy(const HostArray& array);
std::string encode_png(const Picture& picture);
/// Grey or colour, at a quality of 95 as in OpenCV. It keeps the top 8 bits.
std::string encode_jpeg(const Picture& picture);

template <class Pixel>
std::string_view row_bytes(HostView<const Pixel> image, int y) {
  return {reinterpret_cast<const char*>(image.row(y)), image.row_bytes()};
}

}  // namespace bifovea::io
