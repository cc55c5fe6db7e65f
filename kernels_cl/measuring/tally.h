// The extremes and the sums of some elements, gathered with atomics into words that start at 0.
// Floats are put in fixed point first, so that the order of the additions changes no bit.
// algorithms/measuring/tally.hpp reads the result.

#include "imaging/wide_sum.h"
#include "measuring/ranks.h"

#define TALLY_WORDS 12
#define TALLY_HIGHEST 0  // As an unsigned rank.
#define TALLY_LOWEST 1   // Its complement, so that this too is a maximum.
#define TALLY_COUNT 2    // From here on, two words each.
#define TALLY_SUM 4      // These three are of heights.
#define TALLY_LOW_SQUARES 6
#define TALLY_HIGH_SQUARES 8
#define TALLY_FIRST_HIGHEST 10  // One word each: the complement of a place in raster order.
#define TALLY_FIRST_LOWEST 11

typedef struct {
  uint highest, lowest;
} Extremes;

INLINE void widen_extremes(Extremes* extremes, Layout layout, int rank) {
  if (!is_finite_rank(layout, rank)) return;
  extremes->highest = max(extremes->highest, unsigned_rank(rank));
  extremes->lowest = max(extremes->lowest, ~unsigned_rank(rank));
}

// Most words would not grow, and a read is far cheaper than an atomic that all contend for.
INLINE void raise_word(GLOBAL uint* word, uint value) {
  if (value > read_contended(word)) atomic_max(word, value);
}

typedef struct {
  int lowest, highest;  // Ranks. With no finite element, the first is the greater.
  int exponent;         // Of the float of greatest magnitude.
  uint origin;          // The lowest, in fixed point.
} Range;

// A float in units of 2^-30 of the power of two above the range, rounded to nearest.
INLINE uint in_fixed_point(Layout layout, int exponent, int rank) {
  if (!holds_floats(layout)) return (uint)rank;
  const uint size = (uint)max(rank, -rank);
  const uint digits = (size & 0x7fffffu) | (size >= 0x800000u ? 0x800000u : 0u);
  const uint fixed = ((digits << 7 >> min(exponent - max((int)(size >> 23), 1), 31)) + 1) >> 1;
  return rank < 0 ? 0u - fixed : fixed;
}

INLINE Range range_of(GLOBAL const uint* tally, Layout layout) {
  Range range = {(int)(~tally[TALLY_LOWEST] ^ 0x80000000u),
                 (int)(tally[TALLY_HIGHEST] ^ 0x80000000u), 1, 0};
  if (range.lowest > range.highest) return range;
  if (holds_floats(layout)) range.exponent = max(max(-range.lowest, range.highest) >> 23, 1);
  range.origin = in_fixed_point(layout, range.exponent, range.lowest);
  return range;
}

// How far an element of the range lies above its lowest. Sums of these do not cancel when the
// variance is worked out.
INLINE uint height_in(Range range, Layout layout, int rank) {
  return in_fixed_point(layout, range.exponent, rank) - range.origin;
}

// The range is divided into at most 65536 bins, each a power of two wide.
INLINE int bin_shift_of(Range range, Layout layout) {
  if (range.lowest > range.highest) return 0;
  return max(16 - (int)clz(height_in(range, layout, range.highest)), 0);
}

typedef struct {
  uint count;
  ulong sum, low_squares, high_squares;  // The two halves of each square are summed apart.
} Sums;

INLINE void add_to_sums(Sums* sums, Range range, Layout layout, int rank) {
  if (!is_finite_rank(layout, rank)) return;
  const uint height = height_in(range, layout, rank);
  const ulong square = (ulong)height * height;
  sums->count += 1;
  sums->sum += height;
  sums->low_squares += (uint)square;
  sums->high_squares += square >> 32;
}
