// Bilinear resizing. An item makes one pixel.
//
// Defines: GROUP_SIZE.

#include "imaging/bilinear.h"

// `taps` holds one for each column of the output, then one for each row.
KERNEL(GROUP_SIZE)
resize_grey(IMAGE(const uchar, input), GLOBAL const uint* taps, int width, IMAGE(uchar, output)) {
  const int x = group_x() * GROUP_SIZE + item_id();
  if (x >= width) return;
  const uint y_tap = taps[width + group_y()];
  const uint value =
      sample_rows(ROW(input, pixel_before(y_tap)), ROW(input, pixel_after(y_tap)), taps[x], y_tap);
  ROW(output, group_y())[x] = (uchar)value;
}
