// Resizing with any number of weights for each pixel: across into scratch memory, and then down.
// An item makes one element. Bytes come here only when resample_bytes.cl cannot take them.
//
// An axis's table has two integers for each new pixel: its first source, and where its weights
// start. One more pair ends it.
//
// Defines: GROUP_SIZE.

#include "geometry/byte_sums.h"
#include "geometry/words.h"

#if ELEMENT_BYTES == 1
typedef int Sum;
#define weight_of(bits) ((int)(bits))
#else
typedef float Sum;
#define weight_of(bits) as_float(bits)
#endif

KERNEL(GROUP_SIZE)
resample_across(ARRAY(const Element, input), GLOBAL const uint* table, int channels, int as_pillow,
                int row_length, ARRAY(Sum, sums)) {
  const int i = group_x() * GROUP_SIZE + item_id();
  if (i >= row_length) return;
  const int x = i / channels;
  uint place = ROW_START(input, group_z(), group_y()) + (table[2 * x] - x) * channels + i;
  const uint end = table[2 * x + 3];
  Sum sum = 0;
  for (uint tap = table[2 * x + 1]; tap < end; ++tap, place += channels)
    sum += (Sum)LOAD(ELEMENT, input[place]) * weight_of(table[tap]);
#if ELEMENT_BYTES == 1
  sum = after_first_pass(sum, as_pillow);
#elif !IS_FLOAT
  if (as_pillow) sum = (float)CONVERT(f32, ELEMENT, floor(sum + 0.5f));
#endif
  ARRAY_ROW(sums, group_z(), group_y())[i] = sum;
}

// Sums of floats are multiplied by `scale`, and `bias` is added.
KERNEL(GROUP_SIZE)
resample_down(ARRAY(const Sum, sums), GLOBAL const uint* table, int as_pillow, float scale,
              float bias, int row_length, ARRAY(Element, output)) {
  const int i = group_x() * GROUP_SIZE + item_id();
  if (i >= row_length) return;
  const int y = group_y();
  uint place = ROW_START(sums, group_z(), table[2 * y]) + i;
  const uint end = table[2 * y + 3];
  Sum sum = 0;
  for (uint tap = table[2 * y + 1]; tap < end; ++tap, place += sums_pitch)
    sum += sums[place] * weight_of(table[tap]);
#if ELEMENT_BYTES == 1
  ARRAY_ROW(output, group_z(), y)[i] = CONVERT(i32, u8, after_second_pass(sum, as_pillow));
#else
  ARRAY_ROW(output, group_z(), y)[i] = CONVERT(f32, ELEMENT, sum * scale + bias);
#endif
}
