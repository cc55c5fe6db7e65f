// Copies one channel of an array to one channel of another. An item moves one element.
//
// Defines: GROUP_SIZE. Macros: ELEMENT.

#include "prelude/arrays.h"

KERNEL(GROUP_SIZE)
copy_channel(ARRAY(const STORED_TYPE(ELEMENT), from), int from_channels, int from_channel,
             ARRAY(STORED_TYPE(ELEMENT), to), int to_channels, int to_channel, int width) {
  const int x = group_x() * GROUP_SIZE + item_id();
  if (x >= width) return;
  GLOBAL STORED_TYPE(ELEMENT)* row = ARRAY_ROW(to, group_z(), group_y());
  row[x * to_channels + to_channel] =
      ARRAY_ROW(from, group_z(), group_y())[x * from_channels + from_channel];
}
