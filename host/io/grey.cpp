#include "io/grey.hpp"

#include <bifovea/picture.hpp>

namespace bifovea {
namespace {

template <class Sample>
HostImage<std::uint8_t> grey_of(const Picture& picture, const std::vector<Sample>& samples,
                                int bits) {
  HostImage<std::uint8_t> grey(picture.size);
  if (samples.size() != picture.size.area() * picture.channels) {
    throw ParameterError(detail::concat("a picture of ", picture.size, " and ", picture.channels,
                                        " channels cannot have ", samples.size(), " samples"));
  }
  const auto top_byte = [bits](unsigned sample) {
    if (sample >> bits != 0) {
      throw ParameterError(
          detail::concat("the value ", sample, " needs more than ", bits, " bits"));
    }
    return sample >> (bits - 8);
  };
  const Sample* pixel = samples.data();
  for (std::size_t i = 0; i < picture.size.area(); ++i, pixel += picture.channels) {
    grey.data()[i] = static_cast<std::uint8_t>(
        picture.channels < 3
            ? top_byte(pixel[0])
            : io::grey_level(top_byte(pixel[0]), top_byte(pixel[1]), top_byte(pixel[2])));
  }
  return grey;
}

}  // namespace

HostImage<std::uint8_t> to_grey(const Picture& picture, std::optional<int> bits) {
  detail::require_range("the number of channels", picture.channels, 1, 4);
  detail::require_range("the number of bits", bits.value_or(picture.bits), 8, 16);
  if (const auto* bytes = std::get_if<0>(&picture.samples)) return grey_of(picture, *bytes, 8);
  return grey_of(picture, std::get<1>(picture.samples), bits.value_or(picture.bits));
}

}  // namespace bifovea
