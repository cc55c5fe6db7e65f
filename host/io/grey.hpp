#pragma once

namespace bifovea::io {

/// OpenCV's weights, for samples of up to 16 bits.
inline unsigned grey_level(unsigned red, unsigned green, unsigned blue) {
  return (9798 * red + 19235 * green + 3735 * blue + 16384) >> 15;
}

}  // namespace bifovea::io
