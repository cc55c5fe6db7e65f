#pragma once

#include <bifovea/internal/frame_conversion.hpp>

namespace bifovea::imaging {

/// The kernel's Gains. They are in 4096ths, so that 16-bit samples stay within 32 bits.
struct YuvGains {
  int luma, red_v, green_u, green_v, blue_u;
  int black, neutral, most;
};

YuvGains gains_of(const StoredFormat& format);

}  // namespace bifovea::imaging
