// How the filters read and write an image of any type. A row is a line of *elements*, with a
// pixel's channels side by side, so the neighbour of an element is `channels` away. Arrays come as
// bytes, and a *stored* element is its bits in the low end of a word.
//
// `bytes` is the size of an element. Where the caller gives a constant, the branches fold away.

#include "imaging/border.h"
#include "prelude/arrays.h"

// The host's ElementType.
#define ELEMENT_U8 0
#define ELEMENT_U16 1
#define ELEMENT_I16 2
#define ELEMENT_F16 4
#define ELEMENT_F32 5

// algorithms/filters/source.hpp makes it.
typedef struct {
  int width, height, channels;
  int element;
  int rule;   // Of the border.
  uint fill;  // The stored element of a constant border.
} Source;

INLINE int bytes_of(int element) {
  return element == ELEMENT_U8 ? 1 : element == ELEMENT_F32 ? 4 : 2;
}

INLINE int row_length(Source source) {
  return source.width * source.channels;
}

// The element of a row that stands for element `i`, or -1 where the border's constant does.
INLINE int source_column(Source source, int i) {
  if ((uint)i < (uint)row_length(source)) return i;
  const int x = (i < 0 ? i - source.channels + 1 : i) / source.channels;
  const int inside = bordered(x, source.width, source.rule);
  return inside < 0 ? -1 : i + (inside - x) * source.channels;
}

INLINE uint read_stored(GLOBAL const uchar* image, uint offset, int bytes) {
  if (bytes == 1) return image[offset];
  if (bytes == 2) return *(GLOBAL const ushort*)(image + offset);
  return *(GLOBAL const uint*)(image + offset);
}

INLINE void write_stored(GLOBAL uchar* image, uint offset, int bytes, uint stored) {
  if (bytes == 1) {
    image[offset] = (uchar)stored;
  } else if (bytes == 2) {
    *(GLOBAL ushort*)(image + offset) = (ushort)stored;
  } else {
    *(GLOBAL uint*)(image + offset) = stored;
  }
}

// `column` is from source_column(), and `row` from bordered().
INLINE uint stored_at(GLOBAL const uchar* image, uint pitch, Source source, int column, int row,
                      int bytes) {
  if ((row | column) < 0) return source.fill;
  return read_stored(image, (uint)row * pitch + (uint)(column * bytes), bytes);
}

// The same in any row `y`.
INLINE uint fetch(GLOBAL const uchar* image, uint pitch, Source source, int column, int y,
                  int bytes) {
  return stored_at(image, pitch, source, column, bordered(y, source.height, source.rule), bytes);
}

// FETCH_ROWS rows of a column, with all their loads in flight at once.
#define FETCH_ROWS 8
INLINE void fetch_rows(GLOBAL const uchar* image, uint pitch, Source source, int column, int top,
                       int bytes, uint* stored) {
  UNROLLED
  for (int k = 0; k < FETCH_ROWS; ++k) stored[k] = source.fill;
  if (column < 0) return;
  if (top >= 0 && top + FETCH_ROWS <= source.height) {
    const uint first = (uint)top * pitch + (uint)(column * bytes);
    UNROLLED
    for (int k = 0; k < FETCH_ROWS; ++k) stored[k] = read_stored(image, first + k * pitch, bytes);
    return;
  }
  // Shifting keeps the array in registers, with one copy of the border's code.
  ROLLED
  for (int row = 0; row < hidden_count(FETCH_ROWS); ++row) {
    UNROLLED
    for (int k = 1; k < FETCH_ROWS; ++k) stored[k - 1] = stored[k];
    stored[FETCH_ROWS - 1] = fetch(image, pitch, source, column, top + row, bytes);
  }
}

INLINE float number_of(uint stored, int element, int bytes) {
  if (bytes == 1) return (float)stored;
  if (bytes == 4) return as_float(stored);
  if (element == ELEMENT_F16) return load_f16((ushort)stored);
  return (float)(element == ELEMENT_I16 ? (int)(short)stored : (int)stored);
}

// Adding 1.5 * 2^23 rounds to the nearest even integer, and leaves it in the low bits. NaN becomes
// `lowest`. The high bits are left as they fall.
INLINE uint rounded_within(float number, float lowest, float highest) {
  return as_uint(fmin(fmax(number, lowest), highest) + 0x1.8p23f);
}

// As CONVERT does. Only the low `bytes` of the result count.
INLINE uint stored_of(float number, int element) {
  if (element == ELEMENT_U8) return rounded_within(number, 0.0f, 255.0f);
  if (element == ELEMENT_F32) return as_uint(float_to_f32(number));
  if (element == ELEMENT_U16) return rounded_within(number, 0.0f, 65535.0f);
  if (element == ELEMENT_F16) return float_to_f16(number);
  return number == number ? rounded_within(number, -32768.0f, 32767.0f) : 0;
}
