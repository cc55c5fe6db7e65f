// Rows run from the bottom up, and the sign of the scale gives the byte order.
#include <charconv>

#include "io/codecs/netpbm_tokens.hpp"
#include "io/formats.hpp"

namespace bifovea::io {

HostImage<float> decode_pfm(Reader& reader) {
  if (reader.take(2) != "Pf") reader.fail("the PFM has three channels, where one is needed");
  const Size size = take_size(reader);
  const std::string word = take_word(reader);
  double scale = 0;
  std::from_chars(word.data() + (word.starts_with('+') ? 1 : 0), word.data() + word.size(), scale);
  if (!(scale < 0 || scale > 0)) reader.fail("the PFM's scale is not a number other than 0");

  end_header(reader, size.area() * sizeof(float));
  const std::vector<float> values =
      reader.take_values<float>(size.area(), scale < 0 ? std::endian::little : std::endian::big);
  const HostView<const float> stored(values.data(), size);
  HostImage<float> image(size);
  for (int y = 0; y < size.height; ++y) {
    std::copy_n(stored.row(size.height - 1 - y), size.width, &image(0, y));
  }
  return image;
}

std::string encode_pfm(HostView<const float> values) {
  const Size size = values.size();
  std::string bytes = detail::concat("Pf\n", size.width, ' ', size.height, "\n-1.0\n");
  for (int y = size.height - 1; y >= 0; --y) bytes += row_bytes(values, y);
  return bytes;
}

}  // namespace bifovea::io
