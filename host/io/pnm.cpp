#include "host/io/formats.hpp"
#include "host/io/netpbm_tokens.hpp"

namespace bifovea::io {
namespace {

/// In a bitmap, 1 is black.
std::vector<std::uint8_t> take_bitmap(Reader& reader, Size size, bool as_text) {
  std::vector<std::uint8_t> samples;
  if (as_text) {
    while (samples.size() < size.area()) {
      skip_blanks(reader);
      const char digit = reader.take(1)[0];
      if (digit != '0' && digit != '1') reader.fail("a pixel of the bitmap is not 0 or 1");
      samples.push_back(digit == '1' ? 0 : 255);
    }
    return samples;
  }
  const std::size_t row_length = detail::divide_up(size.width, 8);
  end_header(reader, row_length * size.height);
  for (int y = 0; y < size.height; ++y) {
    const std::string_view row = reader.take(row_length);
    for (int x = 0; x < size.width; ++x) {
      samples.push_back((row[x / 8] & (0x80 >> x % 8)) != 0 ? 0 : 255);
    }
  }
  return samples;
}

template <class Sample>
std::vector<Sample> take_samples(Reader& reader, std::size_t count, unsigned most, bool as_text) {
  const auto checked = [&](std::uint64_t value) {
    if (value > most) {
      reader.fail(detail::concat("the value ", value, " is above the stated maximum of ", most));
    }
    // Fewer than 8 bits are stretched to 8, as in a PNG.
    return static_cast<Sample>(most < 255 ? (value * 255 + most / 2) / most : value);
  };
  std::vector<Sample> samples;
  if (as_text) {
    while (samples.size() < count) samples.push_back(checked(take_number(reader, "a pixel")));
  } else {
    end_header(reader, count * sizeof(Sample));
    samples = reader.take_values<Sample>(count, std::endian::big);
    std::transform(samples.begin(), samples.end(), samples.begin(), checked);
  }
  return samples;
}

}  // namespace

Picture decode_pnm(Reader& reader) {
  const int kind = reader.take(2)[1] - '0';
  const bool as_text = kind <= 3;
  const Size size = take_size(reader);
  if (kind % 3 == 1) return {size, 1, 8, take_bitmap(reader, size, as_text)};

  const int channels = kind % 3 == 0 ? 3 : 1;
  const std::uint64_t stated = take_number(reader, "the maximum value");
  if (stated < 1 || stated > 65535) {
    reader.fail(detail::concat("the maximum value must be from 1 to 65535, not ", stated));
  }
  const auto most = static_cast<unsigned>(stated);
  const std::size_t count = size.area() * channels;
  if (most <= 255) {
    return {size, channels, 8, take_samples<std::uint8_t>(reader, count, most, as_text)};
  }
  return {size, channels, static_cast<int>(std::bit_width(most)),
          take_samples<std::uint16_t>(reader, count, most, as_text)};
}

}  // namespace bifovea::io
