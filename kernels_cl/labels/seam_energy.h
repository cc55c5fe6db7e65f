// The energy of a panorama's seams, after Agarwala and others (2004). Each picture is a slice of
// words: red, green, blue, and these two bits.

#include "prelude/arrays.h"
#include "prelude/exact.h"

#define PRESENT (1u << 24)
#define COVERED (1u << 25)  // By this picture or another.
#define FORBIDDEN 100000

typedef struct {
  Size size;
  GLOBAL const uint* origin;
  uint pitch, slice_pitch;
} Energy;

#define ENERGY_PARAMETERS Size size, ARRAY(const uint, pictures)
#define ENERGY_OF_PARAMETERS \
  { size, pictures + pictures_offset, pictures_pitch, pictures_slice_pitch }

INLINE uint word_of(const Energy* energy, int x, int y, int label) {
  return energy->origin[label * energy->slice_pitch + y * energy->pitch + x];
}

INLINE int cost_of(const Energy* energy, int x, int y, int label) {
  return (word_of(energy, x, y, label) & (PRESENT | COVERED)) == COVERED ? FORBIDDEN : 0;
}

INLINE float colour_distance(uint a, uint b) {
  int sum = 0;
  UNROLLED
  for (int c = 0; c < 3; ++c) {
    const int apart = (int)(a >> 8 * c & 255) - (int)(b >> 8 * c & 255);
    sum += apart * apart;
  }
  return exact_sqrt((float)sum);
}

// The pixel has label a, and the next along the axis has b.
INLINE int pair_cost(const Energy* energy, int x, int y, int axis, int a, int b) {
  if (a == b) return 0;
  const int next_x = x + 1 - axis, next_y = y + axis;
  const uint a_here = word_of(energy, x, y, a), b_here = word_of(energy, x, y, b);
  const uint a_next = word_of(energy, next_x, next_y, a),
             b_next = word_of(energy, next_x, next_y, b);
  if ((a_here & a_next & COVERED) == 0 || ((a_here | b_next) & PRESENT) == 0) return 0;
  if ((a_here & b_here & a_next & b_next & PRESENT) == 0) return FORBIDDEN;
  return 1 + (int)(colour_distance(a_here, b_here) + colour_distance(a_next, b_next));
}
