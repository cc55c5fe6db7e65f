// Video frames, whose pixel type is known only at run time.
#pragma once

#include <bifovea/runtime.hpp>
#include <iosfwd>
#include <variant>

namespace bifovea {

struct FrameFormat {
  Size size;
  int channels = 3;  ///< 1 or 3. Colour may be in any order of channels.
  int bits = 8;      ///< 8, or the 9 to 16 significant bits of 16-bit samples.

  /// Throws a ParameterError that names what is out of range.
  void validate() const;
  friend bool operator==(FrameFormat, FrameFormat) = default;
};

std::ostream& operator<<(std::ostream& out, FrameFormat format);

/// Of an array that holds one such frame.
inline ArrayShape shape_of(FrameFormat format) {
  return {{format.bits > 8 ? ElementType::u16 : ElementType::u8, format.channels}, format.size};
}

template <template <class> class Holder>
using AnyPixel =
    std::variant<Holder<std::uint8_t>, Holder<Rgb>, Holder<std::uint16_t>, Holder<Rgb16>>;

template <class Pixel>
using ConstHostView = HostView<const Pixel>;

/// An image of any of the four pixel types converts to these.
using Frame = AnyPixel<Image>;
using HostFrame = AnyPixel<ConstHostView>;
using PinnedFrame = AnyPixel<PinnedImage>;

/// A new Image, PinnedImage or SharedImage with the format's pixel type.
template <template <class> class Holder>
AnyPixel<Holder> make_frame(const Device& device, FrameFormat format) {
  format.validate();
  if (format.bits == 8) {
    if (format.channels == 1) return Holder<std::uint8_t>(device, format.size);
    return Holder<Rgb>(device, format.size);
  }
  if (format.channels == 1) return Holder<std::uint16_t>(device, format.size);
  return Holder<Rgb16>(device, format.size);
}

}  // namespace bifovea
