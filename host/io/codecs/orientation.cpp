#include "io/codecs/orientation.hpp"

#include <algorithm>
#include <span>

namespace bifovea::io {

std::optional<int> exif_orientation(std::string_view exif) {
  constexpr std::string_view signature("Exif\0\0", 6);
  constexpr std::size_t orientation_tag = 0x0112;
  constexpr std::size_t long_type = 4;
  constexpr std::size_t entry_bytes = 12;
  // A PNG's has no signature, unless it was copied from a JPEG as it stood.
  const std::string_view tiff = exif.substr(exif.starts_with(signature) ? signature.size() : 0);
  const bool big_endian = tiff.starts_with("MM");
  if (!big_endian && !tiff.starts_with("II")) return std::nullopt;

  // Zero past the end, which is no tag, no count and no orientation.
  const auto number = [&](std::size_t offset, std::size_t bytes) {
    std::size_t value = 0;
    for (std::size_t i = 0; i < bytes && offset + bytes <= tiff.size(); ++i) {
      value =
          value << 8 | static_cast<unsigned char>(tiff[offset + (big_endian ? i : bytes - 1 - i)]);
    }
    return value;
  };
  const std::size_t directory = number(4, 4);
  for (std::size_t i = 0; i < number(directory, 2); ++i) {
    const std::size_t entry = directory + 2 + i * entry_bytes;
    if (number(entry, 2) != orientation_tag) continue;
    const std::size_t value = number(entry + 8, number(entry + 2, 2) == long_type ? 4 : 2);
    if (value >= 1 && value <= 8) return static_cast<int>(value);
  }
  return std::nullopt;
}

Picture turned_upright(Picture picture, int orientation) {
  if (orientation == 1) return picture;
  const bool transposed = orientation >= 5;
  const bool from_right = orientation == 2 || orientation == 3 || orientation >= 7;
  const bool from_bottom =
      orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  const Size stored = picture.size;
  if (transposed) picture.size = {stored.height, stored.width};

  const auto turn = [&](auto& samples) {
    auto upright = samples;
    auto next = upright.begin();
    for (int y = 0; y < picture.size.height; ++y) {
      for (int x = 0; x < picture.size.width; ++x) {
        int column = transposed ? y : x;
        int row = transposed ? x : y;
        if (from_right) column = stored.width - 1 - column;
        if (from_bottom) row = stored.height - 1 - row;
        const std::size_t pixel = static_cast<std::size_t>(row) * stored.width + column;
        next = std::copy_n(&samples[pixel * picture.channels], picture.channels, next);
      }
    }
    samples = std::move(upright);
  };
  std::visit(turn, picture.samples);
  return picture;
}

HostArray turned_upright(HostArray image, int orientation) {
  if (orientation < 2 || orientation > 8) return image;
  const ArrayShape shape = image.shape();
  // Each byte of a pixel stands in for a channel.
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(image.data());
  const Picture turned =
      turned_upright(Picture{shape.size, static_cast<int>(shape.pixel.bytes()), 8,
                             std::vector(bytes, bytes + image.bytes().size())},
                     orientation);
  image = HostArray({shape.pixel, turned.size});
  std::ranges::copy(std::as_bytes(std::span(std::get<0>(turned.samples))), image.data());
  return image;
}

}  // namespace bifovea::io
