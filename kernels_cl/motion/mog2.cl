// Zivkovic's adaptive mixture of Gaussians, step for step as cv::BackgroundSubtractorMOG2.
//
// An item owns a pixel. Every weight changes in every frame, so those are held in registers; the
// Gaussians stay in memory, and are read only as far as the first that fits, which is nearly always
// the first. Memory bandwidth bounds the kernel.

#include "motion/mog2_pixel.h"

KERNEL(GROUP_SIZE)
update_mog2(IMAGE(const Sample, frame), Size size, int upward, GLOBAL uint* state, uint plane,
            Mog2 model, IMAGE(uchar, mask)) {
  const int x = group_x() * GROUP_SIZE + item_id();
  const int y = row_of_group(size, upward);
  if (x >= size.width) return;
  ROW(mask, y)
  [x] = update_pixel(state, plane, y * size.width + x, ROW(frame, y) + CHANNELS * x, model);
}
