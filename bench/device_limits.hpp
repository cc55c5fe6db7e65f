#pragma once

#include <bifovea/device.hpp>

namespace bifovea::bench {

/// Gigabytes a second, read plus written, in a copy that is too large for any cache.
double measure_bandwidth(const Device& device);

/// Milliseconds to launch one work-group and wait for it. No call can take less.
double measure_launch(const Device& device);

}  // namespace bifovea::bench
