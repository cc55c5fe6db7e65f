// The host's side of kernels_cl/depth/guided_fill.cl.
#pragma once

#include <bifovea/stereo.hpp>

#include "depth/guides.hpp"

namespace bifovea::depth {

class GuidedFiller {
 public:
  GuidedFiller(const Device& device, Size size, std::int16_t invalid);

  /// Where the matcher puts its result. It keeps its holes.
  [[nodiscard]] const Image<std::int16_t>& known() const { return known_; }
  /// Where it may put a bolder one, for flat holes.
  [[nodiscard]] const Image<std::int16_t>& second() const { return guesses_; }

  void run(Queue& queue, const Guides& guides, bool has_second, const Image<std::int16_t>& filled);

 private:
  Program program_;
  Kernel gather_ = program_.kernel("gather_matches").with_cost(600);
  Kernel follow_rays_ = program_.kernel("follow_rays").with_cost(20000);
  Kernel settle_ = program_.kernel("settle_holes").with_cost(12000);
  DisparityFiller rows_;
  Image<std::int16_t> known_, guesses_;
  int invalid_;
};

}  // namespace bifovea::depth
