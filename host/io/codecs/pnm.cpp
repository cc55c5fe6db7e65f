#include <map>

#include "io/codecs/netpbm_tokens.hpp"
#include "io/formats.hpp"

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
    if (most != std::numeric_limits<Sample>::max()) {
      std::transform(samples.begin(), samples.end(), samples.begin(), checked);
    }
  }
  return samples;
}

struct PnmHeader {
  Size size;
  int channels;
  std::uint64_t most;
};

PnmHeader take_pam_header(Reader& reader) {
  std::map<std::string, std::uint64_t> numbers;
  for (std::string key = take_word(reader); key != "ENDHDR"; key = take_word(reader)) {
    if (key == "TUPLTYPE") {
      reader.take_line(256);
    } else if (key == "WIDTH" || key == "HEIGHT" || key == "DEPTH" || key == "MAXVAL") {
      numbers[key] = take_number(reader, key.c_str());
    } else {
      reader.fail("the PAM header is damaged");
    }
  }
  if (numbers["DEPTH"] < 1 || numbers["DEPTH"] > 4) reader.fail("DEPTH must be from 1 to 4");
  return {reader.checked_size(numbers["WIDTH"], numbers["HEIGHT"]),
          static_cast<int>(numbers["DEPTH"]), numbers["MAXVAL"]};
}

Picture take_picture(Reader& reader, const PnmHeader& header, bool as_text) {
  if (header.most < 1 || header.most > 65535) {
    reader.fail(detail::concat("the maximum value must be from 1 to 65535, not ", header.most));
  }
  const auto most = static_cast<unsigned>(header.most);
  const std::size_t count = header.size.area() * header.channels;
  if (most <= 255) {
    return {header.size, header.channels, 8,
            take_samples<std::uint8_t>(reader, count, most, as_text)};
  }
  return {header.size, header.channels, static_cast<int>(std::bit_width(most)),
          take_samples<std::uint16_t>(reader, count, most, as_text)};
}

}  // namespace

Picture decode_pnm(Reader& reader) {
  const int kind = reader.take(2)[1] - '0';
  if (kind == 7) return take_picture(reader, take_pam_header(reader), false);
  const bool as_text = kind <= 3;
  const Size size = take_size(reader);
  if (kind % 3 == 1) return {size, 1, 8, take_bitmap(reader, size, as_text)};
  return take_picture(
      reader, {size, kind % 3 == 0 ? 3 : 1, take_number(reader, "the maximum value")}, as_text);
}

}  // namespace bifovea::io
