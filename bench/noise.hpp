// Integer noise from 0 to 255, the same on every machine.
#pragma once

#include <cstdint>

namespace bifovea::bench {

inline int lattice_value(int x, int y, int seed) {
  std::uint32_t hash = x * 0x9e3779b1U + y * 0x85ebca77U + seed * 0xc2b2ae3dU;
  hash = (hash ^ hash >> 15) * 0x2c1b3c6dU;
  hash = (hash ^ hash >> 13) * 0x297a2d39U;
  return static_cast<int>(hash >> 24);
}

/// Random values `cell` pixels apart, blended between them.
inline int smooth_noise(int x, int y, int cell, int seed) {
  const auto along_row = [&](int row) {
    return lattice_value(x / cell, row, seed) * (cell - x % cell) +
           lattice_value(x / cell + 1, row, seed) * (x % cell);
  };
  return (along_row(y / cell) * (cell - y % cell) + along_row(y / cell + 1) * (y % cell)) /
         (cell * cell);
}

inline int texture(int x, int y, int surface) {
  return (smooth_noise(x, y, 32, surface) + smooth_noise(x, y, 7, surface) +
          smooth_noise(x, y, 2, surface)) /
         3;
}

}  // namespace bifovea::bench
