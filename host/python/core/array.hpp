// Python's arrays as the bindings see them. bifovea/_libraries.py says how each library is driven.
#pragma once

#include <nanobind/nanobind.h>

#include <array>
#include <bifovea/remap.hpp>
#include <span>
#include <string_view>

#include "python/core/interpreter.hpp"

struct CUstream_st;

namespace bifovea::python {

namespace nb = nanobind;

/// The pixel types that the hand-written bindings take.
namespace forms {
inline constexpr PixelType boolean{ElementType::boolean};
inline constexpr PixelType grey{ElementType::u8};
inline constexpr PixelType colour{ElementType::u8, 3};
inline constexpr PixelType deep_grey{ElementType::u16};
inline constexpr PixelType deep_colour{ElementType::u16, 3};
inline constexpr PixelType int16{ElementType::i16};
inline constexpr PixelType int32{ElementType::i32};
inline constexpr PixelType floats{ElementType::f32};
inline constexpr PixelType map{ElementType::f32, 2};

inline constexpr std::array mask{grey, boolean};
inline constexpr std::array photo{grey, colour};
inline constexpr std::array frame{grey, colour, deep_grey, deep_colour};

inline PixelType of(FrameFormat format) {
  return frame[(format.bits > 8 ? 2 : 0) + (format.channels == 3 ? 1 : 0)];
}
}  // namespace forms

/// The forms that an argument may have.
struct Forms : std::span<const PixelType> {
  using std::span<const PixelType>::span;
  Forms(const PixelType& only) : span(&only, 1) {}
};

struct Library;
class SharedQueue;

/// Whose arrays a call returns, and where they lie.
struct Home {
  static constexpr int host = -1;

  const Library* library = nullptr;  ///< Null for NumPy.
  int card = host;                   ///< Else the number of a CUDA device.
  SharedQueue* shared = nullptr;     ///< For a DeviceArray, that of its device; `card` is not set.

  [[nodiscard]] bool on_card() const { return card != host; }
  [[nodiscard]] bool on_host() const { return card == host && shared == nullptr; }
  /// The stream that the library queues its work on, if it tells.
  [[nodiscard]] std::optional<CUstream_st*> current_stream() const;
};

/// Home::host unless it is a CUDA device.
int card_of(const Device& device);
/// Throws a ParameterError about `name`, which is on that card, unless the device is the same.
void require_card(int card, const Device& device, const char* name);

/// An image that Python holds. All but the accessors need the GIL.
struct Array {
  nb::object object;
  nb::object capsule;  ///< Keeps the memory alive, where `object` may not.
  Home home;
  std::byte* data = nullptr;
  Size size;
  PixelType form;
  std::size_t pitch = 0;  ///< 0 unless the pixels lie in rows as kernels want them.
  bool writable = true;
  detail::Region region = {};  ///< A DeviceArray has this in place of `data`.

  [[nodiscard]] std::size_t row_bytes() const { return size.width * form.bytes(); }
  [[nodiscard]] ArrayShape shape() const { return {form, size}; }
  [[nodiscard]] detail::HostRegion rows() const {
    return {data, pitch, row_bytes(), static_cast<std::size_t>(size.height)};
  }
  [[nodiscard]] bool overlaps(const Array& other) const;

  template <class Pixel>
  [[nodiscard]] HostView<Pixel> view() const {
    return {reinterpret_cast<Pixel*>(data), size, pitch};
  }
};

/// Throws an error that says what `name` must be, unless it is an image in one of the forms.
/// A library that does not tell its stream is asked to make `stream` wait for the array.
Array inspect(nb::handle object, const char* name, Forms forms, CUstream_st* stream = nullptr);
void require_shape(const Array& array, const char* name, Size size);

/// The array itself if it has a pitch, else a copy that has.
Array in_rows(Array array, const char* name);
/// For what runs on the host alone. A DeviceArray is downloaded.
Array host_array(nb::handle object, const char* name, Forms forms);

/// Not initialised. `device` lends the memory if the library will not.
Array new_array(Home home, Size size, PixelType form, const Device* device = nullptr);
/// What the caller gets for an array that new_array() made, once it is filled.
nb::object hand_over(const Array& array);

/// A NumPy array with a copy of the pixels.
nb::object to_numpy(const void* pixels, Size size, PixelType form);

template <class Pixel>
nb::object to_numpy(const HostImage<Pixel>& image, PixelType form) {
  return to_numpy(image.pixels().data(), image.size(), form);
}

inline std::string_view text_of(const nb::bytes& bytes) {
  return {bytes.c_str(), bytes.size()};
}

inline nb::bytes bytes_of_text(std::string_view text) {
  return nb::bytes(text.data(), text.size());
}

}  // namespace bifovea::python
