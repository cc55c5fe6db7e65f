#pragma once

#include <bifovea/faces.hpp>
#include <span>

namespace bifovea::faces {

/// As cv::groupRectangles: each cluster of more than `neighbors` windows becomes their mean box,
/// unless that lies inside a stronger one. A face has its windows' total score and mean roll. With
/// no neighbors, the windows are the faces.
std::vector<Face> group_windows(std::span<const Face> windows, int neighbors);

}  // namespace bifovea::faces
