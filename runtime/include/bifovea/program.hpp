#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>

#include <bifovea/array.hpp>
#include <bifovea/device.hpp>
#include <bifovea/memory.hpp>
#include <bifovea/pixels.hpp>

namespace bifovea {

namespace backend {
class Kernel;
}  // namespace backend

namespace detail {
struct CompiledProgram;
}

/// The -D values that specialise a source.
using Defines = std::map<std::string, long long>;

/// The macros that specialise a source by a type or an expression. A name may have parameters.
///
///     {{"INPUT", macro_for(ElementType::f16)}, {"MIX(a, b)", "(a + b) / 2"}}
using Macros = std::map<std::string, std::string>;

/// The type as the macros of "prelude/arrays.h" take it, such as "u8".
std::string macro_for(ElementType type);

/// How many groups a launch has. Groups are one-dimensional, and each kernel states its size.
///
/// A structured binding of it, and a kernel that is passed it, get `x` and `y` alone.
struct Grid {
  int x = 1;
  int y = 1;
  int z = 1;

  template <std::size_t Axis>
  [[nodiscard]] constexpr int& get() {
    return Axis == 0 ? x : y;
  }
  template <std::size_t Axis>
  [[nodiscard]] constexpr const int& get() const {
    return Axis == 0 ? x : y;
  }
};

/// A kernel argument whose value is worked out each time that its launch runs. In a recording that
/// is at every replay, in the order of the launches and of Queue::whenever_it_runs.
///
///     queue.launch(kernel, grid, PerRun<int>{[count] { return (*count)++; }});
template <class T>
struct PerRun {
  std::function<T()> value;
};

/// One entry point of a Program. Launch it with Queue::launch.
class Kernel {
 public:
  [[nodiscard]] const std::string& name() const;
  [[nodiscard]] int group_size() const;

 private:
  friend class Program;
  friend class Queue;
  Kernel(Device device, std::shared_ptr<backend::Kernel> kernel)
      : device_(std::move(device)), kernel_(std::move(kernel)) {}

  Device device_;
  std::shared_ptr<backend::Kernel> kernel_;
};

/// Kernels compiled for one device, or fetched from the program cache.
class Program {
 public:
  /// Compiles `source`, written against the prelude. `name` appears in the compiler's messages.
  Program(const Device& device, std::string_view name, std::string_view source,
          const Defines& defines = {}, const Macros& macros = {});

  /// Compiles one of the library's own files, such as "stereo/tile.cl".
  static Program built_in(const Device& device, std::string_view file, const Defines& defines = {},
                          const Macros& macros = {});

  [[nodiscard]] Kernel kernel(const std::string& name) const;

 private:
  Device device_;
  std::shared_ptr<const detail::CompiledProgram> compiled_;
};

namespace detail {

/// What a value, or an element in memory, is made of. That of a caller's struct is unknown.
enum class Numbers : std::uint8_t { unknown, integers, floats };

template <class T>
constexpr Numbers numbers_in() {
  using Plain = std::remove_cv_t<T>;
  if constexpr (std::is_floating_point_v<T>) {
    return Numbers::floats;
  } else if constexpr (std::is_same_v<Plain, std::byte> || std::is_same_v<Plain, char>) {
    return Numbers::unknown;  // Raw storage.
  } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T> || std::is_same_v<Plain, Size> ||
                       std::is_same_v<Plain, Rect> || std::is_same_v<Plain, Rgb> ||
                       std::is_same_v<Plain, Rgb16>) {
    return Numbers::integers;
  } else if constexpr (requires {
                         typename T::value_type;
                         std::tuple_size<T>::value;
                       }) {
    return numbers_in<typename T::value_type>();
  } else {
    return Numbers::unknown;
  }
}

/// Where an image or an array lies in its allocation, as in a Region. A buffer has no rows.
struct Footprint {
  std::uint32_t offset = 0, pitch = 0, row_bytes = 0, rows = 0, depth = 0, slice_pitch = 0;
  bool is_array = false;  ///< Its slice pitch is passed too.
};

/// A kernel argument: device memory, or the bytes of a value.
struct Argument {
  static constexpr std::size_t max_value_bytes = 64;

  std::shared_ptr<Allocation> allocation;
  std::size_t value_bytes = 0;
  Numbers numbers = Numbers::unknown;
  std::uint32_t channel_bytes = 0;  ///< Of an image: the unit of its offset and pitch. Else 0.
  alignas(8) std::array<std::byte, max_value_bytes> value{};
  Footprint footprint = {};
  /// Of a PerRun: writes the value.
  std::shared_ptr<const std::function<void(std::byte*)>> refresh = nullptr;
};

template <class T>
std::array<Argument, 1> to_arguments(const T& value) {
  static_assert(std::is_trivially_copyable_v<T> && !std::is_pointer_v<T> &&
                    !std::is_same_v<T, bool> && !std::is_same_v<T, double> &&
                    sizeof(T) <= Argument::max_value_bytes,
                "kernels take buffers, images, integers, floats and small structs of numbers");
  Argument argument{nullptr, sizeof(T), numbers_in<T>()};
  std::memcpy(argument.value.data(), &value, sizeof(T));
  return {argument};
}

template <class T>
std::array<Argument, 1> to_arguments(const Buffer<T>& buffer) {
  return {Argument{buffer.region().allocation, 0, numbers_in<T>()}};
}

inline std::array<Argument, 1> to_arguments(const Grid& grid) {
  return to_arguments(Size{grid.x, grid.y});
}

template <class T>
std::array<Argument, 1> to_arguments(const PerRun<T>& varying) {
  auto arguments = to_arguments(T{});
  arguments[0].refresh = std::make_shared<const std::function<void(std::byte*)>>(
      [value = varying.value](std::byte* bytes) {
        const T now = value();
        std::memcpy(bytes, &now, sizeof(T));
      });
  return arguments;
}

/// Matches the prelude's IMAGE(): a pointer, then offset and pitch counted in channels.
std::array<Argument, 3> image_arguments(const Region& region, Numbers numbers,
                                        std::uint32_t channel_bytes);

template <class Pixel>
std::array<Argument, 3> to_arguments(const Image<Pixel>& image) {
  return image_arguments(image.region(), numbers_in<Pixel>(), alignof(Pixel));
}

/// Matches ARRAY(): the same, and then the slice pitch.
std::array<Argument, 4> to_arguments(const DeviceArray& array);

template <std::size_t... Counts>
std::array<Argument, (Counts + ... + 0)> join_arguments(std::array<Argument, Counts>... parts) {
  std::array<Argument, (Counts + ... + 0)> all;
  [[maybe_unused]] auto next = all.begin();
  ((next = std::move(parts.begin(), parts.end(), next)), ...);
  return all;
}

}  // namespace detail
}  // namespace bifovea

template <>
struct std::tuple_size<bifovea::Grid> : std::integral_constant<std::size_t, 2> {};

template <std::size_t Axis>
struct std::tuple_element<Axis, bifovea::Grid> {
  using type = int;
};
