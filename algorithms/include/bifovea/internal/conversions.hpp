// Conversions for images that must not leave the device. Each enqueues its work.
#pragma once

#include <bifovea/frame.hpp>

namespace bifovea::imaging {

/// Turns BGR into RGB, or back, in colour images of one format.
class RedBlueSwap {
 public:
  RedBlueSwap(const Device& device, FrameFormat format);

  [[nodiscard]] FrameFormat format() const { return format_; }

  void run(Queue& queue, const detail::Region& input, const detail::Region& output) const;
  /// Into an image of its own, which the next run overwrites.
  const detail::Region& run(Queue& queue, const detail::Region& input);

 private:
  FrameFormat format_;
  Kernel swap_;
  std::optional<Frame> own_;
};

/// As to_pixels() of <bifovea/stereo.hpp>.
class DisparityScale {
 public:
  DisparityScale(const Device& device, std::int16_t invalid);

  void run(Queue& queue, const Image<std::int16_t>& disparity, const Image<float>& pixels) const;

 private:
  Kernel scale_;
  int invalid_;
};

}  // namespace bifovea::imaging
