#include "cutout/parts.hpp"

namespace bifovea::cutout {

Parts::Parts(const Device& device, Size size)
    : program_(compile(device, "cutout/parts.cl")),
      grid_(pixel_grid(clear_, size)),
      labeler_(device, size),
      mask_(device, size),
      parts_(device, size),
      tallies_(device, size.area() / 2 + 2),
      unnumbered_(device, 1) {}

void Parts::number(Queue& queue, const Image<std::uint8_t>& mask) {
  labeler_.run(queue, mask, parts_);
  queue.launch(clear_, grid_, parts_, size(), tallies_, unnumbered_);
}

void Parts::keep_marked(Queue& queue, const Level& level, const Image<std::int32_t>& sink) {
  queue.launch(mask_plausible_, grid_, level.sides, size(), sink, mask_);
  for (const int only_at_rim : {0, 1}) {
    number(queue, only_at_rim == 0 ? mask_ : level.sides);
    queue.launch(touch_, grid_, parts_, size(), tallies_, level.canvas);
    queue.launch(drop_, grid_, parts_, size(), tallies_, only_at_rim, level.sides);
  }
}

void Parts::fill_holes(Queue& queue, const Level& level, int smoothness) {
  const int per_2500 = std::min(smoothness, CutoutParameters{}.smoothness);
  queue.launch(mask_background_, grid_, level.sides, size(), mask_, unnumbered_);
  number(queue, mask_);
  queue.launch(measure_, grid_, parts_, size(), tallies_, unnumbered_, per_2500, level.canvas,
               level.box);
  queue.launch(fill_, grid_, parts_, size(), tallies_, unnumbered_, per_2500, level.sides);
}

}  // namespace bifovea::cutout
