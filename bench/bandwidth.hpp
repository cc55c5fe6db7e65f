#pragma once

#include <bifovea/device.hpp>

namespace bifovea::bench {

/// Gigabytes a second, read plus written, in a copy that is too large for any cache.
double measure_bandwidth(const Device& device);

}  // namespace bifovea::bench
