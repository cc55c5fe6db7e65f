// One axis of a separable filter with any number of taps. An item makes OUTPUTS neighbours along
// that axis, so that each element that it loads serves as many sums. Arithmetic bounds it.
//
// Defines: GROUP_SIZE, ELEMENT_BYTES, OUTPUTS.

#include "filters/source.h"

// The item's line of the image: a row of one channel, or a column.
typedef struct {
  uint start, step;  // In bytes.
  int length;
} Line;

INLINE float number_on_line(GLOBAL const uchar* image, Source source, Line line, int place,
                            bool is_inside) {
  const int inside = is_inside ? place : bordered(place, line.length, source.rule);
  const uint stored = is_inside || inside >= 0
                          ? read_stored(image, line.start + (uint)inside * line.step, ELEMENT_BYTES)
                          : source.fill;
  return number_of(stored, source.element, ELEMENT_BYTES);
}

// Adds one tap to each sum, and moves the window on.
INLINE void add_tap(float* sums, float* window, float tap, float entering) {
  UNROLLED
  for (int k = 0; k < OUTPUTS; ++k) {
    window[k] = k + 1 < OUTPUTS ? window[(k + 1) % OUTPUTS] : entering;
    sums[k] += tap * window[k];
  }
}

KERNEL(GROUP_SIZE)
long_filter(ARRAY(const uchar, input), Source source, int along_rows, GLOBAL const float* taps,
            int count, ARRAY(uchar, output), int result_element) {
  const int index = group_x() * GROUP_SIZE + item_id();
  const int first = (along_rows ? index / source.channels : group_y()) * OUTPUTS;
  const int column = along_rows ? index % source.channels : index;
  const int row = along_rows ? group_y() : 0;
  const Line line = {(uint)row * input_pitch + (uint)(column * ELEMENT_BYTES),
                     along_rows ? (uint)(source.channels * ELEMENT_BYTES) : input_pitch,
                     along_rows ? source.width : source.height};
  if (first >= line.length || column >= row_length(source)) return;
  GLOBAL const uchar* image = ARRAY_ROW(input, group_z(), 0);

  float sums[OUTPUTS], window[OUTPUTS];
  UNROLLED
  for (int k = 0; k < OUTPUTS; ++k) {
    sums[k] = 0.0f;
    window[k] =
        k == 0 ? 0.0f : number_on_line(image, source, line, first - count / 2 + k - 1, false);
  }
  for (int tap = 0; tap < count; tap += hidden_count(OUTPUTS)) {
    const int place = first - count / 2 + OUTPUTS - 1 + tap;
    float entering[OUTPUTS];
    if (place >= 0 && place + OUTPUTS <= line.length) {
      UNROLLED
      for (int k = 0; k < OUTPUTS; ++k)
        entering[k] = number_on_line(image, source, line, place + k, true);
    } else {
      UNROLLED
      for (int k = 0; k < OUTPUTS; ++k)
        entering[k] = number_on_line(image, source, line, place + k, false);
    }
    if (tap + OUTPUTS <= count) {
      UNROLLED
      for (int k = 0; k < OUTPUTS; ++k) add_tap(sums, window, taps[tap + k], entering[k]);
    } else {
      UNROLLED
      for (int k = 0; k < OUTPUTS - 1; ++k) {
        if (tap + k < count) add_tap(sums, window, taps[tap + k], entering[k]);
      }
    }
  }

  const int bytes = bytes_of(result_element);
  const uint step = along_rows ? (uint)(source.channels * bytes) : output_pitch;
  GLOBAL uchar* result = ARRAY_ROW(output, group_z(), row) + column * bytes;
  UNROLLED
  for (int k = 0; k < OUTPUTS; ++k) {
    if (first + k < line.length)
      write_stored(result, (uint)(first + k) * step, bytes, stored_of(sums[k], result_element));
  }
}
