// Keeps disparities out of what rectification left empty. An item takes one pixel.
//
// Defines: GROUP_SIZE.

#include "depth/turn.h"

// The host's Coverage.
#define EMPTY 0
#define CLEAR 2

// In the matcher's layout: a match stands only if both its windows are clear of empty pixels.
KERNEL(GROUP_SIZE)
drop_unseen(IMAGE(const uchar, left), IMAGE(const uchar, right), int width, int invalid,
            IMAGE(short, disparity)) {
  const int x = group_x() * GROUP_SIZE + item_id();
  if (x >= width) return;
  GLOBAL short* value = ROW(disparity, group_y()) + x;
  const int match = clamp(x - ((*value + 8) >> 4), 0, width - 1);
  if (ROW(left, group_y())[x] != CLEAR || ROW(right, group_y())[match] != CLEAR) {
    *value = (short)invalid;
  }
}

// Back to the upright view, of `size`, without what filling put into its empty pixels.
KERNEL(GROUP_SIZE)
turn_upright(IMAGE(const short, matched), IMAGE(const uchar, left), int side, Size size,
             int invalid, IMAGE(short, disparity)) {
  const int x = group_x() * GROUP_SIZE + item_id();
  if (x >= size.width) return;
  const Place from = turned(x, group_y(), size, side);
  const bool is_empty = ROW(left, from.y)[from.x] == EMPTY;
  ROW(disparity, group_y())[x] = is_empty ? (short)invalid : ROW(matched, from.y)[from.x];
}
