// Inputs for the samples of this folder's operations.
#pragma once

#include <bifovea/internal/samples.hpp>

namespace bifovea::segmenting {

/// Blobs of many sizes, with holes and islands.
inline HostArray blob_mask(Size size) {
  return HostArray(samples::painted(size, [](int x, int y) -> std::uint8_t {
    return samples::texture(x, y, 0) > 120 ? 255 : 0;
  }));
}

}  // namespace bifovea::segmenting
