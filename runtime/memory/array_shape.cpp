#include <algorithm>
#include <cmath>
#include <limits>
#include <ostream>

#include <bifovea/array_shape.hpp>
#include <bifovea/error.hpp>

namespace bifovea {
namespace {

struct ElementFacts {
  std::string_view name;
  int bytes;
};

/// In the order of ElementType. A name starts with the letter of its kind.
constexpr std::array<ElementFacts, 9> element_facts{{{"uint8", 1},
                                                     {"uint16", 2},
                                                     {"int16", 2},
                                                     {"int32", 4},
                                                     {"float16", 2},
                                                     {"float32", 4},
                                                     {"uint32", 4},
                                                     {"uint64", 8},
                                                     {"bool", 1}}};

const ElementFacts& facts_of(ElementType type) {
  detail::require_range("the element type", static_cast<int>(type), 0, element_facts.size() - 1);
  return element_facts[static_cast<int>(type)];
}

constexpr int half_infinity = 0x7c00;
constexpr int half_fraction_bits = 10;
constexpr int half_least_exponent = -14;

}  // namespace

std::string_view name_of(ElementType type) {
  return facts_of(type).name;
}

int bytes_in(ElementType type) {
  return facts_of(type).bytes;
}

char kind_of(ElementType type) {
  return name_of(type).front();
}

std::optional<ElementType> element_type_for(char kind, std::int64_t bytes) {
  for (std::size_t i = 0; i < element_facts.size(); ++i) {
    if (element_facts[i].name.front() == kind && element_facts[i].bytes == bytes)
      return static_cast<ElementType>(i);
  }
  return std::nullopt;
}

Float16 Float16::nearest_to(float value) {
  if (std::isnan(value)) return {0x7e00};
  const float size = std::min(std::abs(value), 65536.0F);
  const int exponent =
      size > 0 ? std::max(std::ilogb(size), half_least_exponent) : half_least_exponent;
  // The leading 1 of a normal number carries into the exponent's bits.
  const auto steps =
      static_cast<int>(std::nearbyint(std::ldexp(size, half_fraction_bits - exponent)));
  const int unsigned_bits = ((exponent - half_least_exponent) << half_fraction_bits) + steps;
  return {static_cast<std::uint16_t>((std::signbit(value) ? 0x8000 : 0) | unsigned_bits)};
}

float Float16::value() const {
  const int unsigned_bits = bits & 0x7fff;
  if (unsigned_bits > half_infinity) return std::numeric_limits<float>::quiet_NaN();
  const int scale = std::max((unsigned_bits >> half_fraction_bits) - 1, 0);
  const float size =
      unsigned_bits == half_infinity
          ? std::numeric_limits<float>::infinity()
          : std::ldexp(static_cast<float>(unsigned_bits - (scale << half_fraction_bits)),
                       scale + half_least_exponent - half_fraction_bits);
  return bits == unsigned_bits ? size : -size;
}

void ArrayShape::validate() const {
  facts_of(pixel.element);
  detail::require_range("the number of channels", pixel.channels, 1, max_channels);
  detail::checked_image_size(size);
  detail::require_range("the depth of an array", depth, 1, max_array_depth);
}

std::ostream& operator<<(std::ostream& out, PixelType pixel) {
  out << name_of(pixel.element);
  return pixel.channels == 1 ? out : out << " x " << pixel.channels;
}

std::ostream& operator<<(std::ostream& out, const ArrayShape& shape) {
  if (shape.depth != 1) out << shape.depth << " images of ";
  return out << shape.size << ' ' << shape.pixel;
}

void detail::require_pixel_type(PixelType held, PixelType wanted) {
  const bool as_bytes =
      held.element == ElementType::boolean && wanted == PixelType{ElementType::u8, held.channels};
  if (held != wanted && !as_bytes)
    throw ParameterError(concat("the array holds ", held, ", not ", wanted));
}

void detail::require_shape(std::string_view what, const ArrayShape& actual,
                           const ArrayShape& expected) {
  if (actual != expected)
    throw ParameterError(concat(what, " is ", actual, " but must be ", expected));
}

}  // namespace bifovea
