#include <algorithm>
#include <cmath>

#include <bifovea/drawing.hpp>

namespace bifovea {
namespace {

constexpr double hue_circle = 255;
constexpr double farthest_hue = 200;

/// At full saturation and value.
Rgb colour_of(double hue) {
  const auto channel = [sextant = 6 * hue / hue_circle](double phase) {
    const double turned = std::fmod(phase + sextant, 6);
    const double darkness = std::clamp(std::min(turned, 4 - turned), 0.0, 1.0);
    return static_cast<std::uint8_t>(std::lround(255 * (1 - darkness)));
  };
  return {channel(5), channel(3), channel(1)};
}

}  // namespace

HostImage<Rgb> disparity_preview(HostView<const float> pixels, int min_disparity, int disparities) {
  detail::require_range("the number of disparities", disparities, 1, max_image_side);
  HostImage<Rgb> preview(pixels.size());
  for (int y = 0; y < pixels.size().height; ++y) {
    for (int x = 0; x < pixels.size().width; ++x) {
      const double disparity = pixels(x, y);
      if (!std::isfinite(disparity)) continue;
      const double farness = 1 - (disparity - min_disparity) / disparities;
      preview(x, y) = colour_of(std::clamp(farness, 0.0, 1.0) * farthest_hue);
    }
  }
  return preview;
}

}  // namespace bifovea
