#pragma once

#include <bifovea/remap.hpp>

#include "tests/support/random_images.hpp"

namespace bifovea::test {

/// Points all over an input of this size, and up to two pixels outside it.
inline HostImage<MapPoint> random_map(Size size, Size input, unsigned seed) {
  Random random(seed);
  const auto along = [&](int length) {
    constexpr int steps = 960;
    return static_cast<float>(random.between(-2 * steps, (length + 1) * steps)) / steps;
  };
  HostImage<MapPoint> map(size);
  std::generate_n(map.data(), size.area(), [&] {
    return MapPoint{along(input.width), along(input.height)};
  });
  return map;
}

}  // namespace bifovea::test
