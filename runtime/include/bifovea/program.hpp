// Compiling kernels of your own. docs/guide/kernels.md shows how.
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
struct Internals;
}  // namespace detail

/// The -D values that specialise a source.
using Defines = std::map<std::string, long long>;

/// The macros that specialise a source by a type or an expression. A name may have parameters.
///
///     {{"INPUT", macro_for(ElementType::f16)}, {"MIX(a, b)", "(a + b) / 2"}}
using Macros = std::map<std::string, std::string>;

/// The type as the macros of "prelude/arrays.h" take it, such as "u8".
std::string macro_for(ElementType type);

/// The number of work-groups (CUDA's blocks) in a launch. A work-group is one-dimensional, and the
/// kernel's source states its size.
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

  /// Gives an estimate of the instructions that each work-item runs. The driver of an integrated
  /// GPU resets it if one launch takes too long, so there the estimate is used to split launches
  /// into short parts. The kernel must take its place in the grid from group_x(), group_y() and
  /// group_z() alone. Call it before the first launch; it holds for this kernel's copies too.
  Kernel with_cost(double instructions_for_each_item) const;

 private:
  friend class Program;
  friend class Queue;
  friend struct detail::Internals;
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
  bool is_built_in_ = false;
};

namespace detail {

/// What a value, or an element in memory, is made of. That of a caller's struct is unknown.
enum class Numbers : std::uint8_t { unknown, integers, floats };

template <class T>
constexpr Numbers numbers_in() {
  using Plain = std::remove_cv_t<T>;
  if constexpr (std::is_floating_point_v<T>) {
    return Numbers::floats;
  } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T> || std::is_same_v<Plain, Size> ||
                       std::is_same_v<Plain, Rect> || std::is_same_v<Plain, Rgb> ||
                       std::is_same_v<Plain, Rgb16>) {
    const bool is_raw_storage = std::is_same_v<Plain, std::byte> || std::is_same_v<Plain, char>;
    return is_raw_storage ? Numbers::unknown : Numbers::integers;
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

/// How many arguments a kernel gets for a T.
template <class T>
inline constexpr std::size_t argument_count = 1;
template <class Pixel>
inline constexpr std::size_t argument_count<Image<Pixel>> = 3;
template <>
inline constexpr std::size_t argument_count<DeviceArray> = 4;

// Each pass() fills its arguments in place, since moving them would be much of a launch's cost.

template <class T>
void pass(const T& value, Argument* to) {
  static_assert(std::is_trivially_copyable_v<T> && !std::is_pointer_v<T> &&
                    !std::is_same_v<T, bool> && !std::is_same_v<T, double> &&
                    sizeof(T) <= Argument::max_value_bytes,
                "kernels take buffers, images, integers, floats and small structs of numbers");
  to->value_bytes = sizeof(T);
  to->numbers = numbers_in<T>();
  std::memcpy(to->value.data(), &value, sizeof(T));
}

template <class T>
void pass(const Buffer<T>& buffer, Argument* to) {
  to->allocation = buffer.region().allocation;
  to->numbers = numbers_in<T>();
}

inline void pass(const Grid& grid, Argument* to) {
  pass(Size{grid.x, grid.y}, to);
}

template <class T>
void pass(const PerRun<T>& varying, Argument* to) {
  pass(T{}, to);
  to->refresh = std::make_shared<const std::function<void(std::byte*)>>(
      [value = varying.value](std::byte* bytes) {
        const T now = value();
        std::memcpy(bytes, &now, sizeof(T));
      });
}

/// Matches the prelude's IMAGE(): a pointer, then offset and pitch counted in channels. ARRAY()
/// adds the slice pitch.
void pass_region(const Region& region, Numbers numbers, std::uint32_t channel_bytes, bool is_array,
                 Argument* to);

template <class Pixel>
void pass(const Image<Pixel>& image, Argument* to) {
  pass_region(image.region(), numbers_in<Pixel>(), alignof(Pixel), false, to);
}

void pass(const DeviceArray& array, Argument* to);

}  // namespace detail
}  // namespace bifovea

template <>
struct std::tuple_size<bifovea::Grid> : std::integral_constant<std::size_t, 2> {};

template <std::size_t Axis>
struct std::tuple_element<Axis, bifovea::Grid> {
  using type = int;
};
