// Colour to grey. An item makes one pixel.
//
// Defines: GROUP_SIZE.

#include "imaging/grey.h"

// `red` is the place of that channel in a pixel: 0 or 2.
KERNEL(GROUP_SIZE)
colour_to_grey(IMAGE(const uchar, colour), int width, int red, IMAGE(uchar, grey)) {
  const int x = group_x() * GROUP_SIZE + item_id();
  if (x >= width) return;
  GLOBAL const uchar* pixel = ROW(colour, group_y()) + 3 * x;
  ROW(grey, group_y())[x] = (uchar)weigh_colour(pixel[red], pixel[1], pixel[2 - red]);
}
