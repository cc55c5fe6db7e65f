#include "core/variants/filters.hpp"

#include <algorithm>

#include "core/variants/sharing.hpp"

namespace bifovea::tuning {
namespace {

bool has_many_registers(const Device& device) {
  return device.info().lane_support == LaneSupport::nvidia_warps;
}

/// An item holds a sum for each column tap of each element of its run.
int separable_run(const Device& device, int column_taps) {
  const int most_sums = has_many_registers(device) ? 64 : 31;
  return 4 * column_taps <= most_sums ? 4 : 2 * column_taps <= most_sums ? 2 : 1;
}

}  // namespace

SeparableShape separable_shape(const Device& device, const ArrayShape& images, Size taps) {
  const bool is_roomy = has_many_registers(device);
  const int run = separable_run(device, taps.height);
  const int margin = detail::divide_up(taps.width / 2 * images.pixel.channels, run);
  const int group_size = is_roomy ? 128 : 256;
  const int step_rows = is_roomy || run == 1 ? 8 : 4;
  const int strips =
      detail::divide_up(images.size.width * images.pixel.channels, (group_size - 2 * margin) * run);

  // Each band filters the rows of its halo again, so there are only enough to fill the device.
  const int groups = device.info().compute_units * (!is_roomy ? 2 : run == 2 ? 10 : 27);
  const int bands = std::max(1, groups / (strips * images.depth * Sharing::images()));
  const int halo = taps.height - 1;
  const int rows = std::max(detail::divide_up(images.size.height, bands), halo / 2 + 1);
  return {group_size, run, step_rows, strips,
          std::min(detail::round_up(rows + halo, step_rows), most_separable_rows) - halo};
}

NetworkShape median_network_shape(const Device& device, ElementType element) {
  // Before Hopper, NVIDIA's cards have no minimum of 16-bit halves.
  const bool has_halves = !has_many_registers(device) || device.info().compute_capability >= 90;
  return {128, has_halves && bytes_in(element) <= 2 ? 2 : 1, 24};
}

int median_bits_group_size(ElementType element) {
  return bytes_in(element) == 4 ? 128 : 256;
}

BilateralShape bilateral_shape(const Device& device, PixelType pixel, int radius) {
  constexpr int tile_reach = 8;
  const bool is_tiled = pixel.element == ElementType::u8 && radius <= tile_reach;
  const int with_few_registers = pixel.channels == 1 ? 4 : pixel.channels == 3 && is_tiled ? 3 : 2;
  const int item_rows = !has_many_registers(device) ? with_few_registers : is_tiled ? 6 : 4;
  return {256, 32, item_rows, is_tiled ? tile_reach : 0};
}

}  // namespace bifovea::tuning
