// Between RGB and the other colour spaces, with OpenCV's ranges and constants. Integers use its
// fixed-point arithmetic too. A Colour holds the channels of any space, in the order of its name.

#include "imaging/grey.h"
#include "prelude/exact.h"

typedef struct {
  Level first, second, third, alpha;
} Colour;

#if IS_FLOAT
#define WHITE 1.0f
#define MIDDLE 0.5f
#else
#define WHITE ((1 << 8 * ELEMENT_BYTES) - 1)
#define MIDDLE (1 << (8 * ELEMENT_BYTES - 1))
#endif

INLINE Colour opaque(Level first, Level second, Level third) {
  const Colour colour = {first, second, third, WHITE};
  return colour;
}

// NaN becomes 0.
INLINE float within_one(float value) {
  return value > 0.0f ? (value < 1.0f ? value : 1.0f) : 0.0f;
}

INLINE float power(float value, int exponent) {
  const float square = value * value, cube = square * value;
  if (exponent <= 5) return exponent == 3 ? cube : cube * square;
  return exponent == 7 ? cube * cube * value : (cube * cube) * (cube * cube);
}

// The 3rd, 5th or 12th root of 1 / value, by Newton's method, for a value from 0.001 to 2.
INLINE float inverse_root(float value, int degree) {
  float root = as_float(0x3f7a3beau + 0x3f7a3beau / degree - as_uint(value) / degree);
  UNROLLED
  for (int step = 0; step < 3; ++step)
    root += root * (1.0f - value * power(root, degree)) * (1.0f / (float)degree);
  return root;
}

// From light to sRGB's level, both from 0 to 1.
INLINE float with_gamma(float light) {
  const float kept = within_one(light);
  const float curved = 1.055f * (kept * power(inverse_root(kept, 12), 7)) - 0.055f;
  return kept <= 0.0031308f ? 12.92f * kept : within_one(curved);
}

INLINE float undo_cube_root(float root) {
  return root > 0.206896552f ? root * root * root : (root - 0.137931034f) * 0.128418549f;
}

// `rgb` gets levels from 0 to 1.
INLINE void lab_to_unit_rgb(float lightness, float a, float b, float* rgb) {
  const float root = (lightness + 16.0f) * 0.00862068966f;
  const float x = undo_cube_root(root + a * 0.002f), y = undo_cube_root(root);
  const float z = undo_cube_root(root - b * 0.005f);
  rgb[0] = with_gamma(3.079933f * x - 1.53715f * y - 0.542782f * z);
  rgb[1] = with_gamma(-0.921235f * x + 1.875991f * y + 0.045244f * z);
  rgb[2] = with_gamma(0.052891f * x - 0.204043f * y + 1.151152f * z);
}

#if IS_FLOAT
#include "colour/float_spaces.h"
#else
#include "colour/integer_spaces.h"
#endif
