#include "imaging/border.h"

INLINE float binomial(float a, float b, float c, float d, float e) {
  return ((a + e) + 4.0f * (b + d) + 6.0f * c) * 0.0625f;
}

// A place between two pixels.
typedef struct {
  int before;
  float beyond;
} Place;

// Where a pixel of the next level lies: on every second pixel, or spread evenly so that both levels
// span the same length.
INLINE Place place_of(int pixel, int length, bool centred) {
  const int next = (length + 1) / 2, scaled = (2 * pixel + 1) * length - next;
  const Place place = {
      centred ? scaled / (2 * next) : 2 * pixel,
      centred ? divide_exactly((float)(scaled % (2 * next)), (float)(2 * next)) : 0.0f};
  return place;
}

INLINE float binomial_between(const float* six, float beyond) {
  const float first = binomial(six[0], six[1], six[2], six[3], six[4]);
  return first + (binomial(six[1], six[2], six[3], six[4], six[5]) - first) * beyond;
}

// Pixel (x, y) of the next level of a Gaussian pyramid: [1 4 6 4 1] / 16, sampled bilinearly.
INLINE float reduced_at(GLOBAL const float* level, Size size, int x, int y, bool centred) {
  const Place across = place_of(x, size.width, centred), down = place_of(y, size.height, centred);
  int columns[6];
  float values[6], rows[6];
  UNROLLED
  for (int i = 0; i < 6; ++i) columns[i] = mirrored_nearby(across.before + i - 2, size.width);
  UNROLLED
  for (int i = 0; i < 6; ++i) {
    GLOBAL const float* row =
        level + mirrored_nearby(down.before + i - 2, size.height) * size.width;
    UNROLLED
    for (int j = 0; j < 6; ++j) values[j] = row[columns[j]];
    rows[i] = binomial_between(values, across.beyond);
  }
  return binomial_between(rows, down.beyond);
}
