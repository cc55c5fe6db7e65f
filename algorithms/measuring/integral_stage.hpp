#pragma once

#include <bifovea/runtime.hpp>

namespace bifovea::measuring {

/// The kernels of integral.cl, and their scratch memory, for a batch of one size.
class IntegralStage {
 public:
  IntegralStage(const Device& device, Size size, int depth, bool of_squares);

  void run(Queue& queue, const DeviceArray& images, const DeviceArray& tables) const;
  void tilt(Queue& queue, const DeviceArray& sums, const DeviceArray& tables) const;

 private:
  Size size_;
  int depth_;
  int quads_across_, bands_;
  Program program_;
  Kernel sum_, stack_, integrate_, diagonals_;
  Buffer<std::uint32_t> columns_;
};

}  // namespace bifovea::measuring
