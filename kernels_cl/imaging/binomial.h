#include "imaging/mirror.h"

INLINE float binomial(float a, float b, float c, float d, float e) {
  return ((a + e) + 4.0f * (b + d) + 6.0f * c) * 0.0625f;
}

// Pixel (x, y) of the next level of a Gaussian pyramid: [1 4 6 4 1] / 16 round (2x, 2y).
INLINE float reduced_at(GLOBAL const float* level, Size size, int x, int y) {
  int columns[5];
  float rows[5];
  UNROLLED
  for (int i = 0; i < 5; ++i) columns[i] = mirrored(2 * x + i - 2, size.width);
  UNROLLED
  for (int i = 0; i < 5; ++i) {
    GLOBAL const float* row = level + mirrored(2 * y + i - 2, size.height) * size.width;
    rows[i] = binomial(row[columns[0]], row[columns[1]], row[columns[2]], row[columns[3]],
                       row[columns[4]]);
  }
  return binomial(rows[0], rows[1], rows[2], rows[3], rows[4]);
}
