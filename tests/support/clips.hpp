#pragma once

#include <bifovea/reference/background.hpp>

#include "tests/support/checks.hpp"

namespace bifovea::test {

using reference::Samples;

/// A noisy textured scene with squares that move and rest, a shadow, a flickering patch and a black
/// one. Now and then the camera shakes, and twice the exposure jumps.
Samples busy_frame(FrameFormat format, int number);

template <class Pixel>
HostImage<Pixel> image_of(const Samples& samples, Size size) {
  using Sample = std::conditional_t<alignof(Pixel) == 1, std::uint8_t, std::uint16_t>;
  HostImage<Pixel> image(size);
  std::copy(samples.begin(), samples.end(), reinterpret_cast<Sample*>(image.data()));
  return image;
}

/// A still texture, with a bright square at each of `squares`.
HostImage<std::uint8_t> scene_with(Size size, const std::vector<Rect>& squares);

}  // namespace bifovea::test
