#include <algorithm>
#include <cmath>

#include "drawing/hue.hpp"

#include <bifovea/drawing.hpp>

namespace bifovea {
namespace {

constexpr double farthest_hue = 200;

}  // namespace

HostImage<Rgb> disparity_preview(HostView<const float> pixels, int min_disparity, int disparities) {
  detail::require_range("the number of disparities", disparities, 1, max_image_side);
  HostImage<Rgb> preview(pixels.size());
  for (int y = 0; y < pixels.size().height; ++y) {
    for (int x = 0; x < pixels.size().width; ++x) {
      const double disparity = pixels(x, y);
      if (!std::isfinite(disparity)) continue;
      const double farness = 1 - (disparity - min_disparity) / disparities;
      preview(x, y) = drawing::colour_of(std::clamp(farness, 0.0, 1.0) * farthest_hue);
    }
  }
  return preview;
}

}  // namespace bifovea
