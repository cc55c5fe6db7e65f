// Levels lie one after another with no padding, each with all its planes.

#include "imaging/binomial.h"

// A row of groups for each plane. Small levels are not worth a launch each, so with one group to a
// row it makes `count` of them in turn.
KERNEL(GROUP_SIZE)
reduce_levels(GLOBAL float* memory, uint offset, Size first_size, int planes, int centred,
              int count) {
  int width = first_size.width, height = first_size.height;
  ROLLED
  for (int level = 0; level < count; ++level) {
    const Size size = {width, height};
    GLOBAL const float* from = memory + offset + (uint)group_y() * width * height;
    offset += (uint)planes * width * height;
    width = (width + 1) / 2;
    height = (height + 1) / 2;
    GLOBAL float* to = memory + offset + (uint)group_y() * width * height;
    ROLLED
    for (int pixel = group_x() * GROUP_SIZE + item_id(); pixel < width * height;
         pixel += groups_across() * GROUP_SIZE) {
      to[pixel] = reduced_at(from, size, pixel % width, pixel / width, centred);
    }
    global_barrier();
  }
}

KERNEL(GROUP_SIZE) bytes_to_floats(IMAGE(const uchar, bytes), Size size, IMAGE(float, floats)) {
  const int x = group_x() * GROUP_SIZE + item_id();
  if (x < size.width) ROW(floats, group_y())[x] = (float)ROW(bytes, group_y())[x];
}
