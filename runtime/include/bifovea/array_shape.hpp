// Pixel types and array shapes, for arrays on the host and on the device alike.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string_view>
#include <type_traits>

#include <bifovea/geometry.hpp>
#include <bifovea/pixels.hpp>

namespace bifovea {

/// The first six are for pictures. Integral images use u32 and u64. A boolean is a byte of 0 or 1.
enum class ElementType : std::uint8_t { u8, u16, i16, i32, f16, f32, u32, u64, boolean };

/// NumPy's name, such as "uint8".
std::string_view name_of(ElementType type);
int bytes_in(ElementType type);

/// NumPy's letter for the kind of number: 'u', 'i', 'f' or 'b'.
char kind_of(ElementType type);
std::optional<ElementType> element_type_for(char kind, std::int64_t bytes);

/// An IEEE 754 number of 16 bits.
struct Float16 {
  std::uint16_t bits = 0;

  /// To the nearest, with ties to even.
  static Float16 nearest_to(float value);
  [[nodiscard]] float value() const;
  friend bool operator==(Float16, Float16) = default;
};

inline constexpr int max_channels = 4;
inline constexpr int max_array_depth = 65535;

struct PixelType {
  ElementType element = ElementType::u8;
  int channels = 1;  ///< 1 to max_channels, side by side in memory.

  [[nodiscard]] std::size_t bytes() const { return channels * std::size_t(bytes_in(element)); }
  friend bool operator==(PixelType, PixelType) = default;
};

struct ArrayShape {
  PixelType pixel;
  Size size;
  int depth = 1;  ///< The images of a batch, or the slices of a volume.

  /// Throws a ParameterError that names what is out of range.
  void validate() const;
  [[nodiscard]] std::size_t row_bytes() const { return size.width * pixel.bytes(); }
  /// The same pixels, of another element type.
  [[nodiscard]] ArrayShape of(ElementType element) const {
    return {{element, pixel.channels}, size, depth};
  }
  friend bool operator==(const ArrayShape&, const ArrayShape&) = default;
};

/// Such as "uint8 x 3", and "8 images of 640x480 uint8 x 3".
std::ostream& operator<<(std::ostream& out, PixelType pixel);
std::ostream& operator<<(std::ostream& out, const ArrayShape& shape);

/// The PixelType of a C++ type: a number, a Colour, a std::array of numbers, or a struct that says
/// `using Channels = ...`.
template <class Pixel>
constexpr PixelType pixel_type_of() {
  using enum ElementType;
  if constexpr (std::is_same_v<Pixel, std::uint8_t>)
    return {u8};
  else if constexpr (std::is_same_v<Pixel, std::uint16_t>)
    return {u16};
  else if constexpr (std::is_same_v<Pixel, std::int16_t>)
    return {i16};
  else if constexpr (std::is_same_v<Pixel, std::int32_t>)
    return {i32};
  else if constexpr (std::is_same_v<Pixel, Float16>)
    return {f16};
  else if constexpr (std::is_same_v<Pixel, float>)
    return {f32};
  else if constexpr (std::is_same_v<Pixel, std::uint32_t>)
    return {u32};
  else if constexpr (std::is_same_v<Pixel, std::uint64_t>)
    return {u64};
  else if constexpr (std::is_same_v<Pixel, Rgb>)
    return {u8, 3};
  else if constexpr (std::is_same_v<Pixel, Rgb16>)
    return {u16, 3};
  else if constexpr (requires { typename Pixel::Channels; })
    return pixel_type_of<typename Pixel::Channels>();
  else
    return {pixel_type_of<typename Pixel::value_type>().element,
            int{std::tuple_size<Pixel>::value}};
}

namespace detail {

/// Throws a ParameterError unless pixels of the first type may be read as the second. Booleans may
/// be read as bytes.
void require_pixel_type(PixelType held, PixelType wanted);
void require_shape(std::string_view what, const ArrayShape& actual, const ArrayShape& expected);

}  // namespace detail
}  // namespace bifovea
