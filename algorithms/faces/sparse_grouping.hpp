#pragma once

#include <bifovea/internal/sparse_model.hpp>

namespace bifovea::sparse {

/// A window weighs this much more than its margin.
inline constexpr int weight_of_passing = votes_per_bit / 4;

/// The same angle, from -180 to 180.
inline int nearest_turn(int degrees) {
  return degrees > 180 ? degrees - 360 : degrees < -180 ? degrees + 360 : degrees;
}

/// A window that passed, in the photo.
struct Hit {
  double x, y;  ///< Its centre.
  double scale;
  int roll;
  int margin;              ///< Its score above the last threshold.
  std::uint64_t rank = 0;  ///< Of two with the same margin, the lower goes first.
};

/// Each face is the weighted mean of the windows about a strong one, whatever their views. It needs
/// more than `neighbors` windows, a total weight that grows with `neighbors`, and no stronger face
/// on top of it. With no neighbors, the windows are the faces.
std::vector<Face> group_hits(std::span<const Hit> hits, Size photo, const Model& model,
                             int neighbors);

}  // namespace bifovea::sparse
