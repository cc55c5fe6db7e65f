#pragma once

#include "stereo/plane_layout.hpp"

namespace bifovea::stereo {

/// The planes as the portable matcher reads them; see kernels_cl/stereo/spread.cl.
class SpreadPlanes {
 public:
  SpreadPlanes(const Device& device, const PlaneLayout& layout,
               const BlockMatchParameters& parameters);

  static int row_words(const PlaneLayout& layout) {
    return 2 * (layout.row_words() + layout.left_words);
  }
  [[nodiscard]] const Buffer<std::uint32_t>& words() const { return words_; }

  void run(Queue& queue, const Buffer<std::uint32_t>& planes) const;

 private:
  PlaneLayout layout_;
  int left_used_;
  int right_used_;
  int cap_;
  Buffer<std::uint32_t> words_;
  Kernel kernel_;
};

}  // namespace bifovea::stereo
