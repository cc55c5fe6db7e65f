#include "colour/conversion.hpp"

#include <cmath>

#include "colour/tables.hpp"
#include "core/operation_kit.hpp"
#include "core/variants/geometry_shapes.hpp"

namespace bifovea::colour {

Decoding decoding_of(const std::string& source, const std::string& standard, bool full_range) {
  const Format format = format_named(source);
  if (format == Format::bayer) {
    const auto red = static_cast<int>(source.substr(source.size() - 4).find('r'));
    return {.red_x = red % 2, .red_y = red / 2};
  }
  if (!is_video(format)) return {};
  const bool is_deep = format == Format::p010;
  // OpenCV's gains, which it has rounded to three decimals.
  if (standard == "bt601" && !full_range && !is_deep)
    return {16, 1220542, 1673527, -409993, -852492, 2116026};

  const int level = is_deep ? 4 : 1;  // One 8-bit level, as stored.
  const double white = is_deep ? 65535.0 * (1 << 13) : 255.0 * (1 << 20);
  const auto gain = [&](double factor, int limited_levels) {
    const int levels = full_range ? 256 * level - 1 : limited_levels * level;
    return static_cast<int>(std::lround(factor * white / levels));
  };
  // The shares of the colours in luma.
  const double red = standard == "bt601" ? 0.299 : standard == "bt709" ? 0.2126 : 0.2627;
  const double blue = standard == "bt601" ? 0.114 : standard == "bt709" ? 0.0722 : 0.0593;
  const double green = 1 - red - blue;
  return {full_range ? 0 : 16 * level,
          gain(1, 219),
          gain(2 * (1 - red), 224),
          gain(-2 * (1 - blue) * blue / green, 224),
          gain(-2 * (1 - red) * red / green, 224),
          gain(2 * (1 - blue), 224)};
}

Kernel conversion_kernel(const Device& device, ElementType element, Format source, Format target) {
  const auto vectors = std::ssize(table_for(element, target)) / 4;
  return kernel_for(device, "colour/convert_colour.cl", "convert_colour",
                    {{"GROUP_SIZE", tuning::colour_group_size(vectors > 0)},
                     {"SOURCE", static_cast<int>(source)},
                     {"TARGET", static_cast<int>(target)},
                     {"TABLE_VECTORS", vectors}},
                    {{"ELEMENT", element}});
}

void launch_conversion(Queue& queue, const Kernel& kernel, const DeviceArray& image,
                       const DeviceArray& result, const Decoding& decoding,
                       const std::optional<Buffer<std::uint32_t>>& table) {
  const auto [pixel, size, depth] = result.shape();
  const int runs_in_row = detail::divide_up(size.width, 16 / bytes_in(pixel.element));
  const Grid grid{detail::divide_up(runs_in_row * size.height, kernel.group_size()), 1, depth};
  if (table) return queue.launch(kernel, grid, image, decoding, size, runs_in_row, result, *table);
  queue.launch(kernel, grid, image, decoding, size, runs_in_row, result);
}

}  // namespace bifovea::colour
