#include "stereo/left_right_check.hpp"

#include <algorithm>

#include "core/variants/shapes.hpp"

namespace bifovea::stereo {
namespace {

/// No two disparities differ by more, and sixteen times this does not overflow.
constexpr int widest_tolerance = 2 * BlockMatchParameters::disparity_limit;

}  // namespace

LeftRightCheck::LeftRightCheck(const Device& device, Size size, Rect voters, Rect kept,
                               int tolerance_pixels, std::int16_t invalid)
    : kernel_(Program::built_in(device, "stereo/left_right_check.cl",
                                {{"GROUP_SIZE", tuning::plain_group_size}})
                  .kernel("check_left_right")),
      check_{voters, kept, size.width,
             std::min(tolerance_pixels, widest_tolerance) * disparity_scale, invalid},
      least_costs_(device, size),
      claims_(device, size) {}

void LeftRightCheck::run(Queue& queue, const Image<std::int16_t>& disparity,
                         const Image<std::uint32_t>& costs) const {
  queue.launch(kernel_, {1, check_.voters.height}, disparity, costs, least_costs_, claims_, check_);
}

}  // namespace bifovea::stereo
