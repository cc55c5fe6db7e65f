#pragma once

#include <bifovea/runtime.hpp>

namespace bifovea::imaging {

/// Where the levels of several planes' Gaussian pyramids lie, in floats from the start of a buffer.
struct PyramidLayout {
  Size base;
  int levels;
  int planes;
  bool centred;  ///< As GaussianPyramid::centred.

  [[nodiscard]] Size size(int level) const;
  [[nodiscard]] std::size_t offset(int level, int plane = 0) const;
  [[nodiscard]] std::size_t floats() const { return offset(levels); }
};

/// Unpadded rows at an offset in a buffer, as an image.
Image<float> image_within(const Buffer<float>& memory, std::size_t offset, Size size);

class PyramidStage {
 public:
  PyramidStage(const Device& device, const PyramidLayout& layout);

  void fill_base(Queue& queue, const Image<std::uint8_t>& bytes, const Buffer<float>& memory) const;
  /// Makes every level from level 0.
  void run(Queue& queue, const Buffer<float>& memory) const;

 private:
  PyramidLayout layout_;
  Program program_;
  Kernel reduce_, convert_;
};

}  // namespace bifovea::imaging
