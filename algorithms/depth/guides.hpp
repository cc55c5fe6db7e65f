#pragma once

#include <bifovea/calibration.hpp>

namespace bifovea::depth {

/// A pair of frames as filling and confidence want them. kernels_cl/depth/guide.cl has the formats.
class Guides {
 public:
  Guides(const Device& device, FrameFormat left_format, FrameFormat right_format, Side side);

  void run(Queue& queue, const Frame& left_frame, const Frame& right_frame) const;

  Image<std::uint32_t> colours;  ///< Of the left view.
  Image<std::uint16_t> left, right;

 private:
  std::array<Kernel, 2> kernels_;
  std::array<int, 2> bits_;
  Side side_;
};

}  // namespace bifovea::depth
