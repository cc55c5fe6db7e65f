#include "motion/foreground_stage.hpp"

#include "motion/model_stages.hpp"

namespace bifovea::motion {
namespace {

constexpr int cells_in_group = 32;  // As in kernels_cl/motion/foreground.cl.

}  // namespace

ForegroundStage::ForegroundStage(const Device& device, FrameFormat format)
    : format_(format),
      cell_side_(Foreground::cell_side_for(format.size)),
      kernel_(Program::built_in(device, "motion/foreground.cl", frame_defines(format))
                  .kernel("average_foreground")
                  .with_cost(100 + 3.0 * cell_side_ * cell_side_)),
      cells_(device, {detail::divide_up(format.size.width, cell_side_),
                      detail::divide_up(format.size.height, cell_side_)}),
      pinned_(device, cells_.size()) {}

void ForegroundStage::run(Queue& queue, const Frame& frame, const imaging::BitMask& mask) const {
  const Grid grid{detail::divide_up(cells_.size().width, cells_in_group), cells_.size().height};
  std::visit(
      [&](const auto& image) {
        queue.launch(kernel_, grid, image, format_.size, format_.bits - 8, mask.words, cell_side_,
                     Image<std::uint32_t>(cells_.region()));
      },
      frame);
}

Foreground ForegroundStage::downloaded() const {
  arrival_.value().wait();
  return {format_.size, cell_side_, pinned_.view()};
}

}  // namespace bifovea::motion
