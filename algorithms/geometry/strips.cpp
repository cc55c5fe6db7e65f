#include "geometry/strips.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include <bifovea/internal/elements.hpp>

#include "core/variants/geometry_shapes.hpp"
#include "geometry/uploaded.hpp"

namespace bifovea::geometry {
namespace {

using tuning::strip_shape;

Kernel strip_kernel(const Device& device, const char* file, const char* name, ElementType element,
                    Defines defines = {}) {
  defines.insert({{"GROUP_SIZE", strip_shape.group_size},
                  {"STRIPS_ACROSS", strip_shape.across},
                  {"STRIP_ROWS", strip_shape.rows}});
  return Program::built_in(device, file, defines, {{"ELEMENT", macro_for(element)}}).kernel(name);
}

Grid strip_grid(const ArrayShape& result) {
  return {detail::divide_up(static_cast<int>(result.row_bytes()), 4 * strip_shape.across),
          detail::divide_up(result.size.height,
                            strip_shape.group_size / strip_shape.across * strip_shape.rows),
          result.depth};
}

/// Returns where the next entry will be.
template <class Entry>
int pad_table(std::vector<Entry>& table, std::size_t spare) {
  table.resize(table.size() + spare, Entry{});
  return static_cast<int>(table.size());
}

/// Elements are only moved, so one kernel serves all types of a size.
ElementType integer_as_wide_as(ElementType element) {
  const int bytes = bytes_in(element);
  return bytes == 1 ? ElementType::u8 : bytes == 2 ? ElementType::u16 : ElementType::i32;
}

std::uint32_t bits_of_level(ElementType element, double level) {
  const HostArray one =
      detail::array_of({{element}, {1, 1}}, [level](detail::ElementPlace) { return level; });
  std::uint32_t bits = 0;
  std::memcpy(&bits, one.data(), bytes_in(element));
  return bits;
}

/// The pixel before new pixel `i`, and the fraction of the way to the next.
std::array<std::uint32_t, 2> linear_tap(int i, int from, int to, int bits) {
  // OpenCV divides twice, and that decides which way a tie rounds.
  const double step = 1 / (static_cast<double>(to) / from);
  const double position = std::clamp(step * (i + 0.5) - 0.5, 0.0, from - 1.0);
  const std::int64_t steps = std::llrint(std::ldexp(position, bits));
  return {static_cast<std::uint32_t>(steps >> bits),
          static_cast<std::uint32_t>(steps & ((1 << bits) - 1))};
}

}  // namespace

Operation::Launcher build_pick(const Device& device, const ArrayShape& image,
                               const std::vector<int>& columns, const std::vector<int>& rows,
                               double fill) {
  const PixelType moved{integer_as_wide_as(image.pixel.element), image.pixel.channels};
  std::vector<int> places;
  for (const int column : columns) {
    for (int channel = 0; channel < moved.channels; ++channel)
      places.push_back(column < 0 ? -1 : column * moved.channels + channel);
  }
  const Size elements{static_cast<int>(places.size()), static_cast<int>(rows.size())};
  const int rows_at = pad_table(places, 3);
  places.insert(places.end(), rows.begin(), rows.end());
  pad_table(places, strip_shape.rows);
  return [=, kernel = strip_kernel(device, "geometry/pick.cl", "pick", moved.element),
          table = uploaded(device, places), bits = bits_of_level(image.pixel.element, fill)](
             Queue& queue, Operation::Arrays inputs, Operation::Arrays results) {
    queue.launch(kernel, strip_grid(results[0].shape()), DeviceArray(inputs[0].region(), moved),
                 table, rows_at, bits, elements, DeviceArray(results[0].region(), moved));
  };
}

Operation::Launcher build_linear_resize(const Device& device, const ArrayShape& image, Size size) {
  const ElementType element = image.pixel.element;
  const int channels = image.pixel.channels;
  const int bits = kind_of(element) == 'f' ? 24 : 8 * bytes_in(element);
  std::vector<std::array<std::uint32_t, 2>> taps;
  for (int x = 0; x < size.width; ++x) {
    const auto [before, fraction] = linear_tap(x, image.size.width, size.width, bits);
    for (int channel = 0; channel < channels; ++channel)
      taps.push_back({before * channels + channel, fraction});
  }
  const int rows_at = pad_table(taps, 3);
  for (int y = 0; y < size.height; ++y)
    taps.push_back(linear_tap(y, image.size.height, size.height, bits));
  return [=, table = uploaded(device, taps),
          kernel = strip_kernel(device, "geometry/linear.cl", "resize_linear", element,
                                {{"FRACTION_BITS", bits}})](Queue& queue, Operation::Arrays inputs,
                                                            Operation::Arrays results) {
    queue.launch(kernel, strip_grid(results[0].shape()), inputs[0], table, rows_at, channels,
                 Size{size.width * channels, size.height}, results[0]);
  };
}

}  // namespace bifovea::geometry
