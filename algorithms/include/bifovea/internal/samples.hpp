// Rendered inputs, the same on every machine. The noise goes from 0 to 255.
#pragma once

#include <cstdint>

#include <bifovea/operation.hpp>

namespace bifovea::samples {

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

/// The image whose pixels are paint(x, y).
template <class Paint>
auto painted(Size size, const Paint& paint) {
  HostImage<decltype(paint(0, 0))> image(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) image(x, y) = paint(x, y);
  }
  return image;
}

/// Each channel of each slice has a texture of its own. Wider types are spread over their range.
HostArray textured(const ArrayShape& shape);

/// The name of its workload in `bifovea bench`.
std::string workload_of(const Operation& operation);

struct Case {
  std::vector<HostArray> inputs;
  Settings settings;

  [[nodiscard]] std::vector<ArrayShape> shapes() const;
};

/// The operation's sample at this size.
Case sample_of(const Operation& operation, Size size);

/// The sample and the variants, each for every pixel type that the operation takes; or the sample
/// and the operation's own `cases`, if it has any.
std::vector<Case> every_case(const Operation& operation, Size size);

}  // namespace bifovea::samples
