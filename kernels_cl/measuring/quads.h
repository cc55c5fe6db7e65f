// Four neighbouring bytes of a row as one word: in one access if the view is aligned, and byte by
// byte if not.

#include "prelude/arrays.h"

// Where a row starts, in elements from the array's pointer, which is itself aligned.
#define ROW_START(name, z, y) \
  (name##_offset + (uint)(z)*name##_slice_pitch + (uint)(y)*name##_pitch)

// Those beyond the row's `width` are 0.
INLINE uint load_quad(GLOBAL const uchar* image, uint row, int x, int width) {
  if (x + 4 <= width && (row + x) % 4 == 0) return *(GLOBAL const uint*)(image + (row + x));
  uint quad = 0;
  ROLLED
  for (int i = 0; i < min(width - x, 4); ++i) quad |= (uint)image[row + x + i] << (8 * i);
  return quad;
}

// To one channel of four pixels, as far as the row reaches.
INLINE void store_quad(GLOBAL uchar* image, uint row, int x, int width, int channels, int channel,
                       uint quad) {
  if (channels == 1 && x + 4 <= width && (row + x) % 4 == 0) {
    *(GLOBAL uint*)(image + (row + x)) = quad;
    return;
  }
  ROLLED
  for (int i = 0; i < min(width - x, 4); ++i)
    image[row + (x + i) * channels + channel] = (uchar)(quad >> (8 * i));
}
