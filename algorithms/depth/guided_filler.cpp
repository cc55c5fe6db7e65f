#include "depth/guided_filler.hpp"

#include "core/pixel_grid.hpp"

namespace bifovea::depth {

GuidedFiller::GuidedFiller(const Device& device, Size size, std::int16_t invalid)
    : program_(Program::built_in(device, "depth/guided_fill.cl")),
      rows_(device, size, invalid),
      known_(device, size),
      guesses_(device, size),
      invalid_(invalid) {}

void GuidedFiller::run(Queue& queue, const Guides& guides, bool has_second,
                       const Image<std::int16_t>& filled) {
  const Size size = known_.size();
  const Grid grid = pixel_grid(gather_, size);
  if (has_second) rows_.run(queue, known_, filled);
  queue.launch(gather_, grid, known_, size, invalid_, guides.left, guides.colours,
               static_cast<int>(has_second), filled, guesses_);
  rows_.run(queue, guesses_);
  queue.launch(follow_rays_, grid, known_, size, invalid_, guides.colours, guesses_);
  queue.launch(settle_, grid, guesses_, size, invalid_, guides.colours, known_, filled);
}

}  // namespace bifovea::depth
