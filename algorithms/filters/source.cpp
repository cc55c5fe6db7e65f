#include "filters/source.hpp"

#include <bit>

namespace bifovea::filters {
namespace {

std::uint32_t all_bits_of(ElementType element) {
  return ~0U >> (32 - 8 * bytes_in(element));
}

std::uint32_t stored_constant(ElementType element, const Border& border) {
  if (element == ElementType::f32) return std::bit_cast<std::uint32_t>(border.number);
  if (element == ElementType::f16) return Float16::nearest_to(border.number).bits;
  return static_cast<std::uint32_t>(border.integer) & all_bits_of(element);
}

}  // namespace

Operation::Launcher launcher_of(Pass pass) {
  return
      [held = std::move(pass)](Queue& queue, Operation::Arrays inputs, Operation::Arrays results) {
        held(queue, inputs[0], results[0]);
      };
}

Source::Source(const ArrayShape& shape, const Border& border)
    : width(shape.size.width),
      height(shape.size.height),
      channels(shape.pixel.channels),
      element(static_cast<int>(shape.pixel.element == ElementType::boolean ? ElementType::u8
                                                                           : shape.pixel.element)),
      rule(border.rule),
      fill(stored_constant(shape.pixel.element, border)) {}

std::uint32_t key_flip(ElementType element, Extreme extreme) {
  return (element == ElementType::i16 ? 0x8000U : 0) ^
         (extreme == Extreme::greatest ? all_bits_of(element) : 0);
}

}  // namespace bifovea::filters
