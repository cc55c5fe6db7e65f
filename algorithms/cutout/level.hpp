// What the stages of a cut-out share.
#pragma once

#include <bifovea/cutout.hpp>

#include "core/pixel_grid.hpp"
#include "core/variants/shapes.hpp"

namespace bifovea::cutout {

/// The region that is cut, at full size or reduced. kernels_cl/cutout/canvas.h has the formats.
struct Level {
  Image<std::uint32_t> canvas;
  Image<std::uint8_t> sides;
  Rect box;
  bool has_box;  ///< If not, `box` is the whole.

  [[nodiscard]] Size size() const { return canvas.size(); }
};

template <class Pixel>
Image<Pixel> top_left(const Image<Pixel>& image, Size size) {
  return image.view({0, 0, size.width, size.height});
}

inline Program compile(const Device& device, const char* file) {
  return Program::built_in(device, file, {{"GROUP_SIZE", tuning::plain_group_size}});
}

}  // namespace bifovea::cutout
