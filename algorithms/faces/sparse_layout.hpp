// Where the windows of a sparse scan lie.
#pragma once

#include "faces/pyramid.hpp"
#include "faces/sparse_tables.hpp"

namespace bifovea::sparse {

/// The photo at one scale, turned back by one roll about its centre. Window (x, y) starts at the
/// layer's pixel (2 x, 2 y).
struct Layer {
  double scale;
  int roll;
  double cosine, sine;
  int octave;    ///< It is cut from the photo at 2^-octave of its size.
  Size windows;  ///< How many, across and down.

  /// A place in the layer as a place in the photo. Pixel 0 of either spans 0 to 1.
  [[nodiscard]] std::array<double, 2> in_photo(double x, double y, Size photo) const;
};

/// The kernels' TileJob.
struct TileJob {
  PictureEntry picture;
  std::int32_t x, y, across_x, across_y, down_x, down_y;
  Rect centres;
  std::int32_t layer, left, top;
};

std::vector<Layer> lay_out_layers(Size photo, const Model& model, const FaceParameters& parameters);

/// The tiles that hold a window with most of its box inside the photo.
std::vector<TileJob> lay_out_tiles(std::span<const Layer> layers, Size photo, Size box,
                                   std::span<const faces::Level> octaves);

/// A tile at this roll and at the size of `found`, that tries only the windows near its centre.
TileJob tile_about(Rect found, int roll, Size photo, Size box,
                   std::span<const faces::Level> octaves);

}  // namespace bifovea::sparse
