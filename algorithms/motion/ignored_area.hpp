#pragma once

#include "imaging/bit_mask.hpp"

namespace bifovea::motion {

/// The part of the picture in which nothing counts as moving.
class IgnoredArea {
 public:
  IgnoredArea(const Device& device, Size frame, HostView<const std::uint8_t> mask);

  /// It is where the mask is not 0. No run may be under way.
  void set(HostView<const std::uint8_t> mask) const;
  void clear_in(Queue& queue, const imaging::BitMask& moving) const;

 private:
  Device device_;
  imaging::BitMask bits_;
  Kernel clear_;
};

}  // namespace bifovea::motion
