#pragma once

#include <cstdint>
#include <vector>

namespace bifovea::faces {

/// Appends, for each of `to` pixels along an axis, where it lies among `from` pixels, in 256ths of
/// a pixel. kernels_cl/faces/pyramid.cl reads them.
void append_taps(std::vector<std::uint32_t>& taps, int from, int to);

}  // namespace bifovea::faces
