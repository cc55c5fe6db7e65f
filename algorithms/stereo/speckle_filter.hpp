#pragma once

#include "labeling/components.hpp"

namespace bifovea::stereo {

/// Makes patches of at most `largest_speckle` pixels invalid. Within a patch, 4-adjacent
/// disparities differ by at most `range`.
class SpeckleFilter {
 public:
  SpeckleFilter(const Device& device, Size size, int largest_speckle, int range,
                std::int16_t invalid);

  void run(Queue& queue, const Image<std::int16_t>& disparity) const;

 private:
  /// The kernel's Rule.
  struct Rule {
    int invalid, range;
  };

  Program program_;
  labeling::Components patches_;
  Kernel remove_;
  Rule rule_;
  int largest_speckle_;
};

}  // namespace bifovea::stereo
