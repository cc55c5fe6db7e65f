// The arithmetic that the references of resizing, warps and tensors share.
#pragma once

#include <bit>
#include <cstdint>

namespace bifovea::reference {

/// Between level(0, 0) and level(1, 1), across and then down, computed as a `Number`. A neighbour
/// with no weight is left out.
template <class Number, class Level>
Number blend_four(const Level& level, double across, double down) {
  const auto blend = [](Number before, Number after, Number fraction) {
    return fraction == 0 ? before : before * (1 - fraction) + after * fraction;
  };
  const auto row = [&](int lower) {
    return blend(static_cast<Number>(level(0, lower)), static_cast<Number>(level(1, lower)),
                 static_cast<Number>(across));
  };
  return blend(row(0), row(1), static_cast<Number>(down));
}

/// The kernels' 1 / value: three steps of Newton's method.
inline float newton_reciprocal(float value) {
  auto guess = std::bit_cast<float>(0x7ef311c7U - std::bit_cast<std::uint32_t>(value));
  for (int step = 0; step < 2; ++step) guess *= 2 - value * guess;
  return guess + guess * (1 - value * guess);
}

}  // namespace bifovea::reference
