// One pixel between RGB and the other colour spaces. A `Level` is int for integers, where `white`
// is 255 or 65535, or else float.
#pragma once

#include <array>
#include <string>

namespace bifovea::reference {

template <class Level>
using Triple = std::array<Level, 3>;

/// `space` is "ycbcr", "hsv" or "lab". Integers may come out beyond their range.
Triple<int> rgb_from(const std::string& space, Triple<int> colour, int white);
Triple<float> rgb_from(const std::string& space, Triple<float> colour, float white);

/// `space` may also be "grey", which fills all three.
Triple<int> rgb_to(const std::string& space, Triple<int> rgb, int white);
Triple<float> rgb_to(const std::string& space, Triple<float> rgb, float white);

}  // namespace bifovea::reference
