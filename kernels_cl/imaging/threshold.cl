// Marks the elements whose ranks are from `least` to `most`. An item makes one channel of one
// pixel; memory bandwidth bounds it.
//
// Defines: GROUP_SIZE, IS_FLOAT. Macros: INPUT.

#include "prelude/arrays.h"

// An integer in the order of the values. Floats are compared by it, since a device may take a
// denormal for 0. Both zeros have rank 0, and NaNs lie beyond the infinities.
INLINE int rank_of(VALUE_TYPE(INPUT) value) {
#if IS_FLOAT
  const int size = (int)(as_uint(value) & 0x7fffffffu);
  return as_uint(value) >> 31 ? -size : size;
#else
  return value;
#endif
}

KERNEL(GROUP_SIZE)
threshold(ARRAY(const STORED_TYPE(INPUT), image), int row_length, int least, int most,
          ARRAY(uchar, result)) {
  const int i = group_x() * GROUP_SIZE + item_id();
  if (i >= row_length) return;
  const int rank = rank_of(LOAD(INPUT, ARRAY_ROW(image, group_z(), group_y())[i]));
  ARRAY_ROW(result, group_z(), group_y())[i] = (uchar)(rank >= least && rank <= most ? 255 : 0);
}
