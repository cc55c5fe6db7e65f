// The detector's tile shapes, picked by what a device can do. No choice made here changes a result.
#pragma once

#include <bifovea/device.hpp>
#include <bifovea/geometry.hpp>

namespace bifovea::tuning {

inline constexpr int pyramid_group_size = 128;
inline constexpr Size pyramid_tile{64, 32};

}  // namespace bifovea::tuning
