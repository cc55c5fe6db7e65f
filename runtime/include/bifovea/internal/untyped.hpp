// For a binding to another language, which learns its types only as it runs.
#pragma once

#include <optional>

#include <bifovea/batch.hpp>

namespace bifovea::detail {

/// Copies between images and host memory that holds them one after another, with no padding. It
/// waits.
void transfer_packed(Queue& queue, std::span<const DeviceArray> images, std::byte* host,
                     Direction direction);

/// Images that lie one below another, with one pitch, become one region of all their rows.
std::vector<Region> joined_rows(std::span<const DeviceArray> images);

/// Waits, and gives the array's first byte where memory is unified. It is mapped until the result
/// is dropped.
std::shared_ptr<const std::byte> map_for_reading(Queue& queue, const Region& region);

/// As its user sees it: an IMAGE() or an ARRAY() is one.
struct KernelParameter {
  enum class Kind { value, pointer, image, array };

  std::string name;
  std::string type_name;
  Kind kind = Kind::value;
  Numbers numbers = Numbers::unknown;
  std::size_t bytes = 0;  ///< Of a value or an element. 0 if unknown.
  bool is_unsigned = false;
  bool is_written = false;  ///< It points to what is not const.
};

/// Nothing if they could not be read from its source.
std::optional<std::vector<KernelParameter>> parameters_of(const Kernel& kernel);
void launch_untyped(Queue& queue, const Kernel& kernel, Grid grid, std::span<Argument> arguments);

/// The first word of a source whose meaning differs between devices, and its line, from 1.
std::optional<std::pair<std::string, int>> first_inexact_word(std::string_view source);

}  // namespace bifovea::detail
