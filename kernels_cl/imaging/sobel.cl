// Sobel's 3x3 derivative. An item makes ITEM_ROWS results of one column, from three loads in each
// row, which its neighbours share through the cache.
//
// Defines: GROUP_SIZE, ITEM_ROWS, DX, DY. Macros: INPUT, RESULT.

#include "imaging/border.h"
#include "prelude/arrays.h"

// Order 0 smooths by 1 2 1. Orders 1 and 2 are the differences -1 0 1 and 1 -2 1.
#define WEIGH(order, a, b, c) ((order) == 1 ? (c) - (a) : (a) + (c) + ((order) == 0 ? 2 : -2) * (b))

KERNEL(GROUP_SIZE)
sobel(ARRAY(const STORED_TYPE(INPUT), image), Size size, int channels, Border border,
      ARRAY(STORED_TYPE(RESULT), result)) {
  const int i = group_x() * GROUP_SIZE + item_id();
  const int length = size.width * channels;
  if (i >= length) return;
  // A place is negative where the border's constant stands.
  const VALUE_TYPE(INPUT) level = (VALUE_TYPE(INPUT))border.number;
  int left = i - channels, right = i + channels;
  if (left < 0) left = bordered(-1, size.width, border.rule) * channels + i;
  if (right >= length)
    right = bordered(size.width, size.width, border.rule) * channels + right - length;
  const int top = group_y() * ITEM_ROWS;
  const int above = bordered(top - 1, size.height, border.rule);
  const int below = bordered(min(top + ITEM_ROWS, size.height), size.height, border.rule);

  VALUE_TYPE(INPUT) rows[ITEM_ROWS + 2];
  UNROLLED
  for (int k = 0; k < ITEM_ROWS + 2; ++k) {
    const int y = k == 0 ? above : k <= ITEM_ROWS && top + k <= size.height ? top + k - 1 : below;
    GLOBAL const STORED_TYPE(INPUT)* row = ARRAY_ROW(image, group_z(), max(y, 0));
    const VALUE_TYPE(INPUT) a = LOAD(INPUT, row[max(left, 0)]), b = LOAD(INPUT, row[i]),
                            c = LOAD(INPUT, row[max(right, 0)]);
    rows[k] = y < 0 ? WEIGH(DX, level, level, level)
                    : WEIGH(DX, left < 0 ? level : a, b, right < 0 ? level : c);
  }
  UNROLLED
  for (int k = 0; k < ITEM_ROWS; ++k) {
    const VALUE_TYPE(INPUT) sum = WEIGH(DY, rows[k], rows[k + 1], rows[k + 2]);
    if (top + k < size.height)
      ARRAY_ROW(result, group_z(), top + k)[i] = CONVERT(INPUT, RESULT, sum);
  }
}
