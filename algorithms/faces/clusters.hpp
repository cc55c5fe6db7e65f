#pragma once

#include <bifovea/faces.hpp>
#include <span>

namespace bifovea::faces {

/// Two boxes are linked if no edge differs by more than a fifth of the smaller one's mean side.
/// Returns for each box the number of its connected component, from 0 with no gaps. Any order
/// works; it is fast when boxes of one size come together, from the top down.
std::vector<int> cluster_boxes(std::span<const Face> windows);

}  // namespace bifovea::faces
