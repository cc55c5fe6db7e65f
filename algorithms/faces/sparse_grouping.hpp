#pragma once

#include "algorithms/faces/sparse_model.hpp"

namespace bifovea::sparse {

/// A window that passed, in the photo.
struct Hit {
  double x, y;  ///< Its centre.
  double scale;
  int roll;
  int margin;  ///< Its score above the last threshold.
};

/// Each face is the weighted mean of the windows about a strong one, whatever their views. It needs
/// more than `neighbors` windows, a total weight that grows with `neighbors`, and no stronger face
/// on top of it. With no neighbors, the windows are the faces.
std::vector<Face> group_hits(std::span<const Hit> hits, Size photo, const Model& model,
                             int neighbors);

}  // namespace bifovea::sparse
