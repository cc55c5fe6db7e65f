#include <charconv>
#include <map>
#include <utility>

#include <bifovea/queue.hpp>

#include "io/formats.hpp"

namespace bifovea::io {
namespace {

using detail::concat;

constexpr std::size_t longest_header = 10000;  // NumPy's own limit.

struct Header {
  std::string type;  ///< Such as "u1" or "f4".
  std::endian order = std::endian::little;
  bool fortran_order = false;
  std::vector<std::uint64_t> shape;
  Size size;  ///< These two are a picture's.
  int channels = 1;
};

/// The text that follows a key of the header's dictionary.
std::string_view value_of(Reader& reader, std::string_view dictionary, std::string_view key) {
  const std::size_t colon = dictionary.find(':', dictionary.find(key));
  const std::size_t value = dictionary.find_first_not_of(": ", colon);
  if (value == std::string_view::npos) reader.fail(concat("the NPY header has no ", key));
  return dictionary.substr(value);
}

std::vector<std::uint64_t> parse_shape(Reader& reader, std::string_view text) {
  std::vector<std::uint64_t> shape;
  while (true) {
    text.remove_prefix(std::min(text.size(), text.find_first_not_of("(, L")));
    if (text.starts_with(')')) return shape;
    const auto [end, error] =
        std::from_chars(text.data(), text.data() + text.size(), shape.emplace_back());
    if (error != std::errc()) reader.fail("the NPY header's shape is damaged");
    text.remove_prefix(end - text.data());
  }
}

Header take_any_header(Reader& reader) {
  const int version = static_cast<unsigned char>(reader.take(8)[6]);
  if (version < 1 || version > 3) reader.fail(concat("NPY version ", version, " is not supported"));
  const std::size_t length = version == 1
                                 ? reader.take_values<std::uint16_t>(1, std::endian::little)[0]
                                 : reader.take_values<std::uint32_t>(1, std::endian::little)[0];
  if (length > longest_header) reader.fail("the NPY header is too long");
  const std::string dictionary(reader.take(length));

  Header header;
  std::string_view type = value_of(reader, dictionary, "descr").substr(1);
  if (type.starts_with('>')) header.order = std::endian::big;
  if (type.find_first_of("<>|=") == 0) type.remove_prefix(1);
  header.type = type.substr(0, type.find_first_not_of("0123456789bcfiuOSUV"));
  header.fortran_order = value_of(reader, dictionary, "fortran_order").starts_with("True");

  header.shape = parse_shape(reader, value_of(reader, dictionary, "shape"));
  return header;
}

Header take_header(Reader& reader) {
  Header header = take_any_header(reader);
  const std::vector<std::uint64_t>& shape = header.shape;
  if (shape.size() != 2 && (shape.size() != 3 || shape[2] < 1 || shape[2] > 4)) {
    reader.fail("the array's shape must be (height, width), or (height, width, 1 to 4 channels)");
  }
  header.size = reader.checked_size(shape[1], shape[0]);
  header.channels = shape.size() == 3 ? static_cast<int>(shape[2]) : 1;
  return header;
}

template <class Value>
std::vector<Value> take_array(Reader& reader, const Header& header) {
  const auto [width, height] = header.size;
  auto stored = reader.take_values<Value>(header.size.area() * header.channels, header.order);
  if (!header.fortran_order) return stored;
  std::vector<Value> values(stored.size());
  auto next = stored.begin();
  for (int channel = 0; channel < header.channels; ++channel) {
    for (int x = 0; x < width; ++x) {
      for (int y = 0; y < height; ++y) {
        values[(static_cast<std::size_t>(y) * width + x) * header.channels + channel] = *next++;
      }
    }
  }
  return values;
}

/// Fortran's order has the slices' axis fastest.
template <class Stored, class Held = Stored>
HostArray take_volume(Reader& reader, const Header& header, int depth) {
  const auto [width, height] = header.size;
  const auto stored = reader.take_values<Stored>(header.size.area() * depth, header.order);
  HostArray volume({pixel_type_of<Held>(), header.size, depth});
  Held* next = volume.view<Held>().row(0);
  for (std::size_t row = 0; row < stored.size() / width; ++row) {
    for (std::size_t x = 0; std::cmp_less(x, width); ++x) {
      const Stored value =
          stored[header.fortran_order ? (x * height + row % height) * depth + row / height
                                      : row * width + x];
      if constexpr (std::is_integral_v<Stored>) {
        if (!std::in_range<Held>(value))
          reader.fail(concat("it holds ", +value, ", which does not fit int32"));
      }
      *next++ = static_cast<Held>(+value);
    }
  }
  return volume;
}

std::string encode_array(const detail::HostRegion& rows, PixelType pixel, int depth = 1) {
  constexpr std::string_view magic("\x93NUMPY\x01\x00", 8);
  constexpr std::size_t preamble = magic.size() + 2;
  std::string dictionary =
      concat("{'descr': '<", kind_of(pixel.element), bytes_in(pixel.element),
             "', 'fortran_order': False, 'shape': (", depth == 1 ? "" : concat(depth, ", "),
             rows.rows, ", ", rows.row_bytes / pixel.bytes(),
             pixel.channels == 1 ? "" : concat(", ", pixel.channels), "), }");
  dictionary.resize(detail::round_up<std::size_t>(preamble + dictionary.size() + 1, 64) - preamble,
                    ' ');
  dictionary.back() = '\n';

  std::string bytes = concat(magic, static_cast<char>(dictionary.size()), '\0', dictionary);
  for (std::size_t y = 0; y < rows.rows * depth; ++y)
    bytes.append(reinterpret_cast<const char*>(rows.data + y * rows.pitch), rows.row_bytes);
  return bytes;
}

}  // namespace

Picture decode_npy_picture(Reader& reader) {
  const Header header = take_header(reader);
  if (header.type == "u1" || header.type == "b1") {
    return {header.size, header.channels, 8, take_array<std::uint8_t>(reader, header)};
  }
  if (header.type == "u2") {
    return {header.size, header.channels, 16, take_array<std::uint16_t>(reader, header)};
  }
  reader.fail(concat("the array's type is \"", header.type,
                     "\", but a picture must be bool, uint8 or uint16; convert it with astype()"));
}

HostImage<float> decode_npy_floats(Reader& reader) {
  const Header header = take_header(reader);
  if (header.type != "f4" || header.channels != 1) {
    reader.fail("the array must be float32, with one channel");
  }
  return HostImage<float>(
      HostView<const float>(take_array<float>(reader, header).data(), header.size));
}

bool is_npy_volume(Reader& reader) {
  const std::vector<std::uint64_t> shape = take_any_header(reader).shape;
  return shape.size() == 3 && shape[2] > max_channels;
}

HostArray decode_npy_volume(Reader& reader) {
  Header header = take_any_header(reader);
  if (header.shape.size() == 2) header.shape.insert(header.shape.begin(), 1);
  if (header.shape.size() == 4 && header.shape[3] == 1) header.shape.pop_back();
  if (header.shape.size() != 3) reader.fail("a volume's shape must be (depth, height, width)");
  header.size = reader.checked_size(header.shape[2], header.shape[1]);
  if (const auto fault = fault_of_volume(header.size, header.shape[0])) reader.fail(*fault);
  const std::map<std::string, HostArray (*)(Reader&, const Header&, int)> takers{
      {"b1", take_volume<std::uint8_t>},
      {"u1", take_volume<std::uint8_t>},
      {"i1", take_volume<std::int8_t, std::int32_t>},
      {"u2", take_volume<std::uint16_t>},
      {"i2", take_volume<std::int16_t>},
      {"u4", take_volume<std::uint32_t, std::int32_t>},
      {"i4", take_volume<std::int32_t>},
      {"u8", take_volume<std::uint64_t, std::int32_t>},
      {"i8", take_volume<std::int64_t, std::int32_t>},
      {"f4", take_volume<float>},
      {"f8", take_volume<double, float>}};
  const auto taker = takers.find(header.type);
  if (taker == takers.end())
    reader.fail(concat("the array's type is \"", header.type,
                       "\", but a volume holds bool, integers, float32 or float64"));
  return taker->second(reader, header, static_cast<int>(header.shape[0]));
}

std::string encode_npy(HostView<const float> values) {
  return encode_array(detail::host_region(values), {ElementType::f32});
}

std::string encode_npy(HostView<const std::int32_t> values) {
  return encode_array(detail::host_region(values), {ElementType::i32});
}

std::string encode_npy(const HostArray& array) {
  return encode_array(detail::host_region(array), array.shape().pixel, array.shape().depth);
}

}  // namespace bifovea::io
