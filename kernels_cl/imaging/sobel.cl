// Sobel's 3x3 derivative. An item makes one channel of one pixel from nine loads, which its
// neighbours share through the cache; memory bandwidth bounds it.
//
// Defines: GROUP_SIZE, CHANNELS, DX, DY. Macros: INPUT, RESULT.

#include "imaging/mirror.h"
#include "prelude/arrays.h"

// Order 0 smooths by 1 2 1. Orders 1 and 2 are the differences -1 0 1 and 1 -2 1.
#define WEIGH(order, a, b, c) ((order) == 1 ? (c) - (a) : (a) + (c) + ((order) == 0 ? 2 : -2) * (b))

KERNEL(GROUP_SIZE)
sobel(ARRAY(const STORED_TYPE(INPUT), image), Size size, ARRAY(STORED_TYPE(RESULT), result)) {
  const int i = group_x() * GROUP_SIZE + item_id();
  const int x = i / CHANNELS;
  if (x >= size.width) return;
  const int left = i + (mirrored_nearby(x - 1, size.width) - x) * CHANNELS;
  const int right = i + (mirrored_nearby(x + 1, size.width) - x) * CHANNELS;
  VALUE_TYPE(INPUT) rows[3];
  UNROLLED
  for (int k = 0; k < 3; ++k) {
    const int y = mirrored_nearby(group_y() + k - 1, size.height);
    GLOBAL const STORED_TYPE(INPUT)* row = ARRAY_ROW(image, group_z(), y);
    rows[k] = WEIGH(DX, LOAD(INPUT, row[left]), LOAD(INPUT, row[i]), LOAD(INPUT, row[right]));
  }
  const VALUE_TYPE(INPUT) sum = WEIGH(DY, rows[0], rows[1], rows[2]);
  ARRAY_ROW(result, group_z(), group_y())[i] = CONVERT(INPUT, RESULT, sum);
}
