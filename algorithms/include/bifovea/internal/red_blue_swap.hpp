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

}  // namespace bifovea::imaging
