// One decoder and encoder for each format. Decoders start at the file's first byte.
#pragma once

#include <string>

#include <bifovea/array.hpp>
#include <bifovea/picture.hpp>

#include "io/reader.hpp"

namespace bifovea::io {

enum class Format { png, jpeg, webp, tiff, bmp, gif, pnm, pfm, npy, unknown };

/// For messages.
inline const std::string readable_formats = "PNG, JPEG, WebP, TIFF, BMP, GIF, PNM or NPY";

/// By the first bytes, which stay unread.
Format sniff(Reader& reader);

/// Whichever of the formats it is. Of several pages or frames, the first.
Picture decode_picture(Reader& reader);

Picture decode_png(Reader& reader);
Picture decode_jpeg(Reader& reader);
/// BMP and GIF.
Picture decode_with_ffmpeg(Reader& reader);
Picture decode_pnm(Reader& reader);
Picture decode_npy_picture(Reader& reader);
HostImage<float> decode_npy_floats(Reader& reader);
HostArray decode_npy_volume(Reader& reader);
bool is_npy_volume(Reader& reader);
HostImage<float> decode_pfm(Reader& reader);

std::string encode_png(HostView<const std::uint8_t> grey);
std::string encode_png(HostView<const std::uint16_t> grey);
std::string encode_png(HostView<const Rgb> colour);
std::string encode_pfm(HostView<const float> values);
std::string encode_npy(HostView<const float> values);
std::string encode_npy(HostView<const std::int32_t> values);
std::string encode_npy(const HostArray& array);
std::string encode_png(const Picture& picture);
/// These two keep the top 8 bits. As in OpenCV, the default is a quality of 95, and a lossless
/// WebP.
std::string encode_jpeg(const Picture& picture, std::optional<int> quality = {});
std::string encode_webp(const Picture& picture, std::optional<int> quality = {});
std::string encode_tiff(const HostArray& image);

template <class Pixel>
std::string_view row_bytes(HostView<const Pixel> image, int y) {
  return {reinterpret_cast<const char*>(image.row(y)), image.row_bytes()};
}

}  // namespace bifovea::io
