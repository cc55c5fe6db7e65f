// The detector's tile shapes, picked by what a device can do. No choice made here changes a result.
#pragma once

#include <bifovea/device.hpp>

#include "core/variants/variants.hpp"
#include "faces/packed_cascade.hpp"

namespace bifovea::tuning {

inline constexpr int pyramid_group_size = 128;
inline constexpr Size pyramid_tile{64, 32};

/// kernels_cl/faces/scan.cl explains the names.
struct ScanShape {
  int group_size;
  int most_rows;
  int table_words;
  int tiles_per_launch;
  faces::TileTable table;
  Variant variant = variants::cascade_scan.portable;
};

ScanShape scan_shape(const Device& on, Size window, bool tilted);

}  // namespace bifovea::tuning
