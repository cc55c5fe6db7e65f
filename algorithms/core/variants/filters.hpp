// The shapes of the filters' kernels, which kernels_cl/filters/ explains.
#pragma once

#include <bifovea/array_shape.hpp>
#include <bifovea/device.hpp>

namespace bifovea::tuning {

struct SeparableShape {
  int group_size;
  int run;
  int step_rows;
  int strips;
  int band_rows;
};

/// Of a band with its halo.
inline constexpr int most_separable_rows = 512;

SeparableShape separable_shape(const Device& device, const ArrayShape& images, Size taps);

inline constexpr int long_filter_group_size = 128;
inline constexpr int long_filter_outputs = 4;

inline constexpr Size neighbour_tile{128, 48};
inline constexpr int neighbour_item_rows = 16;

/// With these, every window that is allowed fits a stretch, and a full-HD row takes one group.
inline constexpr int window_group_size = 256;
inline constexpr int window_span = 9;
inline constexpr int window_column_group_size = 128;

struct NetworkShape {
  int group_size;
  int lanes;
  int tile_rows;
};

NetworkShape median_network_shape(const Device& device, ElementType element);

/// Its bit planes take 16 KiB at most.
int median_bits_group_size(ElementType element);

struct BilateralShape {
  int group_size;
  int group_width;
  int item_rows;
  int tile_reach;
};

BilateralShape bilateral_shape(const Device& device, PixelType pixel, int radius);

}  // namespace bifovea::tuning
