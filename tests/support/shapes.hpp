// Shapes of value 100 that are hard for union-find.
#pragma once

#include <bifovea/host_image.hpp>
#include <utility>

namespace bifovea::test {

/// One path, a pixel wide, that winds in to the centre.
template <class Pixel>
HostImage<Pixel> spiral(int side, Pixel clear) {
  HostImage<Pixel> image({side, side}, clear);
  int x = -2;
  int y = 0;
  int dx = 1;
  int dy = 0;
  for (int leg = 0, length = side + 1; length > 0; ++leg, length = side - 1 - (leg - 1) / 2 * 2) {
    for (int step = 0; step < length; ++step) {
      x += dx;
      y += dy;
      if (x >= 0) image(x, y) = 100;
    }
    dx = -std::exchange(dy, dx);
  }
  return image;
}

/// Teeth that meet only in the last row.
template <class Pixel>
HostImage<Pixel> comb(Size size, Pixel clear) {
  HostImage<Pixel> image(size, 100);
  for (int y = 0; y < size.height - 1; ++y) {
    for (int x = 1; x < size.width; x += 2) image(x, y) = clear;
  }
  return image;
}

}  // namespace bifovea::test
