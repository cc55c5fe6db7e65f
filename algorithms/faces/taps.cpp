#include "faces/taps.hpp"

#include <algorithm>
#include <cmath>

namespace bifovea::faces {

void append_taps(std::vector<std::uint32_t>& taps, int from, int to) {
  // OpenCV divides twice, and that decides which way a tie rounds.
  const double step = 1 / (static_cast<double>(to) / from);
  for (int i = 0; i < to; ++i) {
    const double position = std::clamp(step * (i + 0.5) - 0.5, 0.0, from - 1.0);
    taps.push_back(static_cast<std::uint32_t>(std::lrint(256 * position)));
  }
}

}  // namespace bifovea::faces
