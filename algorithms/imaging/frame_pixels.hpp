// For kernels that take a frame of any pixel type, with an item for each pixel.
#pragma once

#include <bifovea/frame.hpp>

#include "core/variants/shapes.hpp"

namespace bifovea::imaging {

inline Defines pixel_defines(FrameFormat format) {
  format.validate();
  return {{"GROUP_SIZE", tuning::plain_group_size},
          {"CHANNELS", format.channels},
          {"SAMPLE_BITS", format.bits > 8 ? 16 : 8}};
}

}  // namespace bifovea::imaging
