#pragma once

#include <array>
#include <bifovea/morphology.hpp>

#include "imaging/bit_mask.hpp"
#include "labeling/run_forest.hpp"

namespace bifovea::imaging {

/// From a mask of bytes to a clean mask of bits, and back.
class CleanUpStage {
 public:
  enum class Set { above_zero, only_255 };

  CleanUpStage(const Device& device, Size size, const CleanUp& clean_up, Set set);

  /// `copy`, if any, gets the mask too, but with its holes.
  void run(Queue& queue, const Image<std::uint8_t>& input, const BitMask& output,
           const BitMask* copy = nullptr) const;
  void unpack(Queue& queue, const BitMask& mask, const Image<std::uint8_t>& output) const;

 private:
  /// The kernel's CleanUp.
  struct Steps {
    int count = 0, reach = 0;
    std::array<int, CleanUp::most_steps> steps{};
  };

  Program program_;
  Kernel clean_;
  Kernel unpack_;
  Steps steps_;
  Set set_;
  std::optional<labeling::RunForest> background_;
};

}  // namespace bifovea::imaging
