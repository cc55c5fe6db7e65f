#pragma once

#include "stereo/plane_layout.hpp"

namespace bifovea::stereo {

/// Fills the planes, and marks the pixels outside layout.matched as invalid.
class PrefilterStage {
 public:
  PrefilterStage(const Device& device, const PlaneLayout& layout,
                 const BlockMatchParameters& parameters);

  void run(Queue& queue, const Image<std::uint8_t>& left, const Image<std::uint8_t>& right,
           const Buffer<std::uint32_t>& planes, const Image<std::int16_t>& disparity) const;

 private:
  /// The kernel's Prefilter.
  struct Filter {
    int left_words, right_words;
    int left_x, right_x;
    int cap, window;
  };

  Kernel kernel_;
  Grid grid_;
  Filter filter_;
  Rect matched_;
  int invalid_;
};

}  // namespace bifovea::stereo
