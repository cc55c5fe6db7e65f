// Tile shapes, picked by what a device can do. No choice made here
// changes a result. `bifovea tune` times the alternatives in knobs.hpp.
#pragma once

#include <bifovea/device.hpp>
#include <bifovea/geometry.hpp>

#include "core/variants/variants.hpp"

namespace bifovea::tuning {

/// For kernels that are not worth tuning; the most that an Intel iGPU allows.
inline constexpr int plain_group_size = 256;

inline constexpr Size component_tile{32, 32};

/// A tile of the fused clean-up. With a word on each side, a row of it divides the group.
inline constexpr int clean_up_tile_words = 14;
inline constexpr int clean_up_tile_rows = 16;

/// For the background models and filters: small groups waste little at the ends of rows.
inline constexpr int model_group_size = 128;

/// From a level this small, one group makes all the rest of a pyramid.
inline constexpr int pyramid_tail_pixels = 512;

struct PrefilterShape {
  int group_size;
  int rows;
};
inline constexpr PrefilterShape prefilter_shape{64, 4};

/// kernels_cl/stereo/tile.cl explains the names.
struct TileShape {
  int group_size;
  int depth;
  bool unroll_rows;
  Variant variant;  ///< The CPU's takes a whole row of tiles, and has no shape.
};

TileShape tile_shape(const Device& device, Size tile, int disparities);

struct MixtureShape {
  Variant variant;  ///< The CPU's takes a row of pixels for each item.
  int group_size;
};

MixtureShape mixture_shape(const Device& device, const Variants& model);

/// How many of a mask's words one group numbers; see kernels_cl/labeling/numbering.h.
int label_chunk_words(const Device& device, int words);

/// kernels_cl/graphcut/solve.cl and schedule.h explain the names.
struct CutShape {
  Size tile;  ///< Powers of two from 16, or 8 in a volume, with four pixels for each item.
  int discharge_steps;
  int search_steps;
  int launch_cost;
  int first_launches;
  int discharge_share;
  int batch_launches;  ///< Between two looks by the host, at first. A multiple of the tilings.
  Variant variant;
  int tile_depth = 1;
};

/// A connectivity of 6 is a volume's.
CutShape cut_shape(const Device& device, int connectivity);

}  // namespace bifovea::tuning
