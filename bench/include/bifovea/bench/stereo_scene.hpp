#pragma once

#include <cstdint>

#include <bifovea/host_image.hpp>

namespace bifovea::bench {

struct StereoPair {
  HostImage<std::uint8_t> left;
  HostImage<std::uint8_t> right;
};

/// Textured discs before a sloping floor, at disparities below `disparities`. It is rendered with
/// integers, so it is the same on every machine.
StereoPair render_stereo_scene(Size size, int disparities);

}  // namespace bifovea::bench
