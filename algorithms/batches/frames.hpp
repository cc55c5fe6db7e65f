// The images of a batch, as the algorithms take them.
#pragma once

#include <bifovea/frame.hpp>

namespace bifovea::batches {

/// `bits` is for 16-bit samples.
inline FrameFormat format_of(const ArrayShape& shape, int bits = 16) {
  const ElementType element = shape.pixel.element;
  if (element != ElementType::u8 && element != ElementType::u16)
    throw ParameterError(detail::concat("a frame must be uint8 or uint16, not ", name_of(element)));
  return {shape.size, shape.pixel.channels, element == ElementType::u8 ? 8 : bits};
}

inline Frame frame_of(const DeviceArray& image) {
  const bool is_grey = image.pixel().channels == 1;
  if (image.pixel().element == ElementType::u16)
    return is_grey ? Frame(image.image<std::uint16_t>()) : image.image<Rgb16>();
  return is_grey ? Frame(image.image<std::uint8_t>()) : image.image<Rgb>();
}

}  // namespace bifovea::batches
