#pragma once

#include <bifovea/stereo.hpp>

namespace bifovea::stereo {

/// Removes the disparities that a cheaper match of the same right pixel contradicts.
class LeftRightCheck {
 public:
  static constexpr std::size_t scratch_bytes_per_pixel = 2 * sizeof(std::uint32_t);

  /// Every disparity in `voters` must point inside the image. Those outside `kept` only vote, and
  /// end up invalid.
  LeftRightCheck(const Device& device, Size size, Rect voters, Rect kept, int tolerance_pixels,
                 std::int16_t invalid);

  void run(Queue& queue, const Image<std::int16_t>& disparity,
           const Image<std::uint32_t>& costs) const;

 private:
  /// The kernel's LeftRightCheck.
  struct Check {
    Rect voters, kept;
    int width, tolerance, invalid;
  };

  Kernel kernel_;
  Check check_;
  Image<std::uint32_t> least_costs_;
  Image<std::uint32_t> claims_;
};

}  // namespace bifovea::stereo
