#include "cutout/touched_parts.hpp"

namespace bifovea::cutout {

TouchedParts::TouchedParts(const Device& device, Size size)
    : program_(compile(device, "cutout/touched_parts.cl")),
      forget_(program_.kernel("forget_parts")),
      touch_(program_.kernel("touch_parts")),
      keep_(program_.kernel("keep_touched_parts")),
      labeler_(device, size),
      parts_(device, size),
      touched_(device, size.area() + 1) {}

void TouchedParts::keep(Queue& queue, const Level& level) {
  const Size size = level.size();
  const Grid grid = pixel_grid(keep_, size);
  labeler_.run(queue, level.sides, parts_);
  queue.launch(forget_, grid, parts_, size, touched_);
  queue.launch(touch_, grid, parts_, size, touched_, level.canvas);
  queue.launch(keep_, grid, parts_, size, touched_, level.sides);
}

}  // namespace bifovea::cutout
