// The shapes of the kernels of kernels_cl/colour/ and geometry/, which explain the names. No choice
// here changes a result.
#pragma once

#include <algorithm>
#include <bit>

#include <bifovea/array_shape.hpp>
#include <bifovea/device.hpp>

#include "core/variants/sharing.hpp"

namespace bifovea::tuning {

/// A larger group shares its copy of a table among more pixels.
inline int colour_group_size(bool has_table) {
  return has_table ? 256 : 128;
}

inline constexpr int shrink_group_size = 128;

struct StripShape {
  int group_size, across, rows;
};
inline constexpr StripShape strip_shape{256, 64, 4};
inline constexpr StripShape tensor_shape{256, 64, 4};

struct ResampleShape {
  int group_size, tile_width, most_source_rows, rows_at_once;
};

inline ResampleShape resample_shape(const Device& device) {
  return device.info().registers_per_item >= 255 ? ResampleShape{128, 32, 96, 4}
                                                 : ResampleShape{256, 32, 96, 2};
}

inline constexpr int warp_group_size = 128;
inline constexpr int warp_patch_width = 16;

inline int widest_warp_tile(const Device& device, PixelType pixel) {
  // An iGPU has little local memory for each item.
  const std::size_t row_bytes = device.info().registers_per_item >= 255 ? 1024 : 512;
  return static_cast<int>(std::min<std::size_t>(std::bit_floor(row_bytes / pixel.bytes()), 256));
}

/// An item's pixels wait for their loads one after another, so it gets many only where the device
/// is full anyway.
inline int warp_tile_width(const Device& device, const ArrayShape& result) {
  constexpr std::size_t items_to_fill_a_unit = 4096;
  const std::size_t pixels = result.size.area() * result.depth * Sharing::images();
  const std::size_t for_each_item = pixels / (items_to_fill_a_unit * device.info().compute_units);
  return static_cast<int>(std::clamp<std::size_t>(warp_patch_width * std::bit_ceil(for_each_item),
                                                  warp_patch_width,
                                                  widest_warp_tile(device, result.pixel)));
}

}  // namespace bifovea::tuning
