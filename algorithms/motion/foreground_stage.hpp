#pragma once

#include <bifovea/frame.hpp>
#include <bifovea/tracks.hpp>

#include "imaging/bit_mask.hpp"

namespace bifovea::motion {

/// Makes a frame's Foreground on the device, and brings it to the host.
class ForegroundStage {
 public:
  ForegroundStage(const Device& device, FrameFormat format);

  void run(Queue& queue, const Frame& frame, const imaging::BitMask& mask) const;
  void start_download(Queue& queue) { arrival_ = queue.start_download(cells_, pinned_); }
  /// Waits for that.
  [[nodiscard]] Foreground downloaded() const;

 private:
  FrameFormat format_;
  int cell_side_;
  Kernel kernel_;
  Image<Foreground::Cell> cells_;
  PinnedImage<Foreground::Cell> pinned_;
  std::optional<Event> arrival_;
};

}  // namespace bifovea::motion
