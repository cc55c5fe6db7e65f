#pragma once

#include <algorithm>
#include <bifovea/pixels.hpp>
#include <cmath>

namespace bifovea::drawing {

inline constexpr double hue_circle = 255;

/// At full saturation and value.
inline Rgb colour_of(double hue) {
  const auto channel = [sextant = 6 * hue / hue_circle](double phase) {
    const double turned = std::fmod(phase + sextant, 6);
    const double darkness = std::clamp(std::min(turned, 4 - turned), 0.0, 1.0);
    return static_cast<std::uint8_t>(std::lround(255 * (1 - darkness)));
  };
  return {channel(5), channel(3), channel(1)};
}

}  // namespace bifovea::drawing
