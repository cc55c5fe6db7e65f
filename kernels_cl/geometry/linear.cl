// Bilinear resizing, which for integers is OpenCV's INTER_LINEAR_EXACT. An item holds a strip, and
// its four loads for each element bound it.
//
// Defines: FRACTION_BITS, which are 8 for bytes, 16 for other integers and 24 for floats.

#include "geometry/blend.h"
#include "geometry/strip.h"

// A tap is a place, and the fraction of the way from there to the next pixel.
INLINE Level blend_four(GLOBAL const Element* input, uint upper, uint lower, uint2 column,
                        uint2 row, int channels) {
  const uint right = column.x + (column.y != 0 ? channels : 0);
  const Level a = LOAD(ELEMENT, input[upper + column.x]), b = LOAD(ELEMENT, input[upper + right]);
  const Level c = LOAD(ELEMENT, input[lower + column.x]), d = LOAD(ELEMENT, input[lower + right]);
#if IS_FLOAT
  const float across = (float)column.y * 0x1p-24f;
  return blend(blend(a, b, across), blend(c, d, across), (float)row.y * 0x1p-24f);
#elif ELEMENT_BYTES == 1
  return blend_bytes(a, b, c, d, column.y, row.y, FRACTION_BITS);
#else
#if IS_SIGNED
  const int lowest = -32768;
#else
  const int lowest = 0;
#endif
  const uint above = ((uint)(a - lowest) << 16) + (uint)(b - a) * column.y;
  const uint below = ((uint)(c - lowest) << 16) + (uint)(d - c) * column.y;
  return (int)(((ulong)above * (65536 - row.y) + (ulong)below * row.y + 0x80000000u) >> 32) +
         lowest;
#endif
}

// `size` is in elements.
KERNEL(GROUP_SIZE)
resize_linear(ARRAY(const Element, input), GLOBAL const uint2* taps, int rows_at, int channels,
              Size size, ARRAY(Element, output)) {
  const int first = strip_start(), top = strip_top();
  if (first >= size.width || top >= size.height) return;
  uint2 columns[IN_WORD];
  UNROLLED
  for (int i = 0; i < IN_WORD; ++i) columns[i] = taps[first + i];

  const int end = min(top + STRIP_ROWS, size.height);
  SPARING_LOOP
  for (int y = top; y < end; ++y) {
    const uint2 row = taps[rows_at + y];
    const uint upper = ROW_START(input, group_z(), row.x);
    const uint lower = upper + (row.y != 0 ? input_pitch : 0);
    Level levels[IN_WORD];
    UNROLLED
    for (int i = 0; i < IN_WORD; ++i)
      levels[i] = blend_four(input, upper, lower, columns[i], row, channels);
    write_word(output, ROW_START(output, group_z(), y) + first, size.width - first,
               word_of(levels));
  }
}
