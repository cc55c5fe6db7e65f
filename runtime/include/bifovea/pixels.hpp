// The types of colour pixels.
#pragma once

#include <cstdint>

namespace bifovea {

template <class Sample>
struct Colour {
  Sample red = 0;
  Sample green = 0;
  Sample blue = 0;
  friend bool operator==(Colour, Colour) = default;
};

using Rgb = Colour<std::uint8_t>;
using Rgb16 = Colour<std::uint16_t>;

}  // namespace bifovea
