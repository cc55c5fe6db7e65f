#include "stereo/spread_planes.hpp"

#include "core/pixel_grid.hpp"

namespace bifovea::stereo {

SpreadPlanes::SpreadPlanes(const Device& device, const PlaneLayout& layout,
                           const BlockMatchParameters& parameters)
    : layout_(layout),
      left_used_(detail::divide_up(layout.matched.width + parameters.block, 4)),
      right_used_(left_used_ + detail::divide_up(parameters.disparities, 4) + 1),
      cap_(parameters.prefilter_cap),
      words_(device, static_cast<std::size_t>(row_words(layout)) * (layout.size.height + 1)),
      kernel_(Program::built_in(device, "stereo/spread.cl",
                                {{"GROUP_SIZE", 64}, {"BLOCK", parameters.block}})
                  .kernel("spread_planes")
                  .with_cost(200 + 5 * parameters.block)) {}

void SpreadPlanes::run(Queue& queue, const Buffer<std::uint32_t>& planes) const {
  queue.launch(kernel_, pixel_grid(kernel_, {right_used_, layout_.size.height + 1}), planes,
               layout_.row_words(), layout_.left_words, left_used_, right_used_, cap_, words_);
}

}  // namespace bifovea::stereo
