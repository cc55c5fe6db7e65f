// An image's pixel at any position, for warps and maps.
//
// Defines: CHANNELS; TAPS, along each axis, which is 1 for the nearest pixel, 2 for linear and 4
// for cubic; and FRACTION_BITS, to which a position is rounded.

#include "geometry/blend.h"
#include "geometry/words.h"
#include "imaging/border.h"

#define STEPS (1 << FRACTION_BITS)
#define FARTHEST 0x1p19f

// One image of a batch.
typedef struct {
  uint start, pitch;
  Size size;
  Border border;
} Source;

// A position along one axis: the pixel before it, and the steps from there.
typedef struct {
  int pixel, steps;
} Place;

// Of a position no farther than FARTHEST.
INLINE Place near_place_of(float near) {
#if FRACTION_BITS <= 11
  const int whole = 0;
  const int steps = (int)rint(near * (float)STEPS);
#else
  const int whole = (int)near;
  const int steps = (int)rint((near - (float)whole) * (float)STEPS);
#endif
  const Place place = {whole + (steps >> FRACTION_BITS), steps & (STEPS - 1)};
  return place;
}

// fmax() also catches what is not a number.
INLINE Place place_of(float position) {
  return near_place_of(fmin(fmax(position, -FARTHEST), FARTHEST));
}

INLINE int column_of(Source source, int x) {
  return bordered(x, source.size.width, source.border.rule);
}

INLINE int row_of(Source source, int y) {
  return bordered(y, source.size.height, source.border.rule);
}

// At a column and a row from the two functions above.
INLINE Level level_at(GLOBAL const Element* input, Source source, int column, int row,
                      int channel) {
  if ((column | row) < 0) {
#if IS_FLOAT
    return source.border.number;
#else
    return source.border.integer;
#endif
  }
  return LOAD(ELEMENT, input[source.start + row * source.pitch + column * CHANNELS + channel]);
}

// A tie between two integers goes up.
INLINE Element rounded(float value) {
#if IS_FLOAT
  return CONVERT(f32, ELEMENT, value);
#else
  return CONVERT(i32, ELEMENT, (int)floor(value + 0.5f));
#endif
}

#if TAPS == 1

INLINE void sample(GLOBAL const Element* input, Source source, float at_x, float at_y,
                   LOCAL Element* pixel) {
  const Place x = place_of(at_x), y = place_of(at_y);
  const int column = column_of(source, x.pixel), row = row_of(source, y.pixel);
  UNROLLED
  for (int c = 0; c < CHANNELS; ++c)
    pixel[c] = CONVERT(ELEMENT, ELEMENT, level_at(input, source, column, row, c));
}

#elif TAPS == 2

#define IN_INTEGERS (ELEMENT_BYTES == 1 && FRACTION_BITS <= 11)

#if IN_INTEGERS
// The aligned words that hold two neighbouring pixels, and the pixels that those may reach over.
#define WORDS_READ (CHANNELS > 2 ? 3 : 2)
#define PIXELS_READ DIVIDE_UP(4 * WORDS_READ, CHANNELS)

// Blends the two from byte `start` on. Their words take far fewer loads than their bytes would.
INLINE void blend_across(GLOBAL const uchar* input, uint start, int steps, int* sums) {
  GLOBAL const uint* words = (GLOBAL const uint*)input + start / 4;
  const uint skipped = start % 4;
  const uint first = words[0], second = words[1];
  // Leaving a load out pays on NVIDIA's cards. On Intel's, the three are one message.
  const bool needs_third = MANY_REGISTERS ? skipped + 2 * CHANNELS > 8 : true;
  const uint third = WORDS_READ == 3 && needs_third ? words[2] : 0;
  const uint pair[2] = {word_at_byte(first, second, skipped), word_at_byte(second, third, skipped)};
  UNROLLED
  for (int c = 0; c < CHANNELS; ++c) {
#if NVIDIA_SM >= 61
    const uint both = permute_bytes(pair[0], pair[1], c | (c + CHANNELS) << 4);
    asm("dp2a.lo.u32.u32 %0, %1, %2, 0;" : "=r"(sums[c]) : "r"(STEPS + 65535 * steps), "r"(both));
#else
    sums[c] =
        level_in(pair, c) * (short)(STEPS - steps) + level_in(pair, c + CHANNELS) * (short)steps;
#endif
  }
}
#else
#define PIXELS_READ 2
#endif

INLINE Element blend_four(Level a, Level b, Level c, Level d, Place x, Place y) {
#if IN_INTEGERS
  return (uchar)blend_bytes(a, b, c, d, x.steps, y.steps, FRACTION_BITS);
#else
  const float across = (float)x.steps * (1.0f / STEPS), down = (float)y.steps * (1.0f / STEPS);
  return rounded(blend(blend((float)a, (float)b, across), blend((float)c, (float)d, across), down));
#endif
}

INLINE void sample(GLOBAL const Element* input, Source source, float at_x, float at_y,
                   LOCAL Element* pixel) {
  // Rounding may take a position on to the next pixel.
  if (at_x >= 0.0f && at_x < (float)(source.size.width - PIXELS_READ) && at_y >= 0.0f &&
      at_y < (float)(source.size.height - 2)) {
    const Place x = near_place_of(at_x), y = near_place_of(at_y);
    const uint start = source.start + y.pixel * source.pitch + x.pixel * CHANNELS;
#if IN_INTEGERS
    int above[CHANNELS], below[CHANNELS];
    blend_across(input, start, x.steps, above);
    blend_across(input, start + source.pitch, x.steps, below);
    UNROLLED
    for (int c = 0; c < CHANNELS; ++c)
      pixel[c] = (uchar)blend_rows(above[c], below[c], y.steps, FRACTION_BITS);
#else
    GLOBAL const Element* upper = input + start;
    GLOBAL const Element* lower = input + (start + source.pitch);
    UNROLLED
    for (int c = 0; c < CHANNELS; ++c) {
      pixel[c] = blend_four(LOAD(ELEMENT, upper[c]), LOAD(ELEMENT, upper[c + CHANNELS]),
                            LOAD(ELEMENT, lower[c]), LOAD(ELEMENT, lower[c + CHANNELS]), x, y);
    }
#endif
    return;
  }
  const Place x = place_of(at_x), y = place_of(at_y);
  if (source.border.rule == BORDER_CONSTANT && ((uint)(x.pixel + 1) > (uint)source.size.width ||
                                                (uint)(y.pixel + 1) > (uint)source.size.height)) {
    UNROLLED
    for (int c = 0; c < CHANNELS; ++c)
      pixel[c] = CONVERT(ELEMENT, ELEMENT, level_at(input, source, -1, -1, c));
    return;
  }
  const int left = column_of(source, x.pixel), right = column_of(source, x.pixel + 1);
  const int top = row_of(source, y.pixel), bottom = row_of(source, y.pixel + 1);
  ROLLED
  for (int c = 0; c < hidden_count(CHANNELS); ++c) {
    pixel[c] = blend_four(
        level_at(input, source, left, top, c), level_at(input, source, right, top, c),
        level_at(input, source, left, bottom, c), level_at(input, source, right, bottom, c), x, y);
  }
}

#else

// OpenCV's cubic, with a of -0.75, for tap 0 to 3.
INLINE float cubic_weight(int tap, int steps) {
  const float away = fabs((float)(tap - 1) - (float)steps * (1.0f / STEPS));
  return tap == 1 || tap == 2 ? (1.25f * away - 2.25f) * away * away + 1.0f
                              : ((-0.75f * away + 3.75f) * away - 6.0f) * away + 3.0f;
}

// Taps with no weight are left out, so that one which is not finite does no harm.
INLINE void sample(GLOBAL const Element* input, Source source, float at_x, float at_y,
                   LOCAL Element* pixel) {
  const Place x = place_of(at_x), y = place_of(at_y);
  float sums[CHANNELS];
  UNROLLED
  for (int c = 0; c < CHANNELS; ++c) sums[c] = 0.0f;
  ROLLED
  for (int down = 0; down < hidden_count(4); ++down) {
    const int row = row_of(source, y.pixel + down - 1);
    const float row_weight = cubic_weight(down, y.steps);
    SPARINGLY_UNROLLED
    for (int across = 0; across < hidden_count(4); ++across) {
      const int column = column_of(source, x.pixel + across - 1);
      const float weight = row_weight * cubic_weight(across, x.steps);
      if (weight == 0.0f) continue;
      UNROLLED
      for (int c = 0; c < CHANNELS; ++c)
        sums[c] += (float)level_at(input, source, column, row, c) * weight;
    }
  }
  UNROLLED
  for (int c = 0; c < CHANNELS; ++c) pixel[c] = rounded(sums[c]);
}

#endif
