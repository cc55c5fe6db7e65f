#pragma once

#include <bifovea/calibration.hpp>

namespace bifovea::depth {

/// Of a rectified pixel. One at the `edge` is seen, but the window about it holds empty ones.
enum Coverage : std::uint8_t { empty, edge, clear };

/// In the matcher's layout for this side, and for windows that reach `radius` pixels each way.
HostImage<std::uint8_t> coverage_of(const HostImage<MapPoint>& map, Side side, int radius);

}  // namespace bifovea::depth
