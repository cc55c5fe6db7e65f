// The caller's images come as bytes, whichever type their pixels have.

#include "imaging/mirror.h"

KERNEL(GROUP_SIZE)
filter_rows(IMAGE(const uchar, input), int has_floats, Size size, GLOBAL const float* taps,
            int count, IMAGE(float, between)) {
  const int x = group_x() * GROUP_SIZE + item_id();
  if (x >= size.width) return;
  GLOBAL const uchar* row = ROW(input, group_y());
  float sum = 0.0f;
  SPARING_LOOP
  for (int tap = 0; tap < count; ++tap) {
    const int column = mirrored(x + tap - count / 2, size.width);
    sum += taps[tap] * (has_floats ? ((GLOBAL const float*)row)[column] : (float)row[column]);
  }
  ROW(between, group_y())[x] = sum;
}

KERNEL(GROUP_SIZE)
filter_columns(IMAGE(const float, between), Size size, GLOBAL const float* taps, int count,
               IMAGE(uchar, output), int has_floats) {
  const int x = group_x() * GROUP_SIZE + item_id();
  if (x >= size.width) return;
  float sum = 0.0f;
  SPARING_LOOP
  for (int tap = 0; tap < count; ++tap)
    sum += taps[tap] * ROW(between, mirrored(group_y() + tap - count / 2, size.height))[x];
  if (has_floats) {
    ((GLOBAL float*)ROW(output, group_y()))[x] = sum;
  } else {
    ROW(output, group_y())[x] = sum >= 255.0f ? 255 : sum > 0.0f ? (uchar)rint(sum) : 0;
  }
}
