// Copies elements from the columns and rows that two tables name: flipping, padding and the nearest
// neighbour. An item holds a strip, and memory bandwidth bounds it.

#include "geometry/strip.h"

// `size` is in elements. Where either table holds -1, the result is `fill`.
KERNEL(GROUP_SIZE)
pick(ARRAY(const Element, input), GLOBAL const int* places, int rows_at, uint fill, Size size,
     ARRAY(Element, output)) {
  const int first = strip_start(), top = strip_top();
  if (first >= size.width || top >= size.height) return;
  int columns[IN_WORD];
  UNROLLED
  for (int i = 0; i < IN_WORD; ++i) columns[i] = places[first + i];

  uint words[STRIP_ROWS];
  UNROLLED
  for (int row = 0; row < STRIP_ROWS; ++row) {
    const int y = places[rows_at + top + row];
    const uint start = ROW_START(input, group_z(), max(y, 0));
    words[row] = 0;
    UNROLLED
    for (int i = 0; i < IN_WORD; ++i) {
      const uint bits = bits_of(input[start + max(columns[i], 0)]);
      words[row] |= ((y | columns[i]) < 0 ? fill : bits) << shift_of(i);
    }
  }
  UNROLLED
  for (int row = 0; row < STRIP_ROWS; ++row) {
    const int count = top + row < size.height ? size.width - first : 0;
    write_word(output, ROW_START(output, group_z(), top + row) + first, count, words[row]);
  }
}
