// Features as the search holds them, and the small changes that it tries.

#include "faces/sparse_window.h"
#include "training/random.h"

#define CORNER_RADIUS 33  // In half pixels.

// A granule is x + 32 y + 1024 s, for a side of 2^s. A pair holds the one to add, and in its high
// half the one to subtract. A pair of 0 cancels itself, and stands for none.
typedef struct {
  uint pairs[4];
  int coarseness;
  uint merit;
} Feature;

INLINE int granule_place(uint granule) {
  const int x = granule & 31, y = (granule >> 5) & 31, s = granule >> 10;
  const int area = WINDOW_CELLS * WINDOW_CELLS;
  return pixel_place(WINDOW_CELLS, x, y) + (s < 2 ? 4 * s : 6 + s) * area;
}

// The granule whose centre is nearest to a place, in half pixels from the window's centre, and
// that keeps within `field`.
INLINE uint granule_at(int x, int y, int s, Size field) {
  const int side = 1 << s, alignment = s < 2 ? ~0 : ~1;
  // A crop that is turned has nothing to show in the window's corners.
  if (x * x + y * y > CORNER_RADIUS * CORNER_RADIUS) {
    x = x * 3 / 4;
    y = y * 3 / 4;
  }
  const int left = WINDOW_CELLS - field.width / 2, top = WINDOW_CELLS - field.height / 2;
  x = clamp(WINDOW_CELLS + ((x - side + 1) >> 1), left, left + field.width - side) & alignment;
  y = clamp(WINDOW_CELLS + ((y - side + 1) >> 1), top, top + field.height - side) & alignment;
  return x + 32 * y + 1024 * s;
}

INLINE uint shifted_granule(uint granule, int dx, int dy, int s, Size field) {
  const int side = 1 << (granule >> 10);
  return granule_at(2 * ((int)(granule & 31) - WINDOW_CELLS + dx) + side,
                    2 * ((int)((granule >> 5) & 31) - WINDOW_CELLS + dy) + side, s, field);
}

INLINE uint nearby_granule(uint* stream, uint granule, int reach, Size field) {
  const int dx = random_within(stream, reach);
  const int dy = random_within(stream, reach);
  const int s = clamp((int)(granule >> 10) + random_within(stream, 2) / 2, 0, 3);
  return shifted_granule(granule, dx, dy, s, field);
}

INLINE uint any_granule(uint* stream, Size field) {
  const int x = random_within(stream, field.width);
  const int y = random_within(stream, field.height);
  return granule_at(x, y, random_between(stream, 1, 6) / 2, field);
}

// A granule near one of `other`, or anywhere, against one near itself, or anywhere.
INLINE uint new_pair(uint* stream, uint other, Size field) {
  const uint first = other != 0 && random_chance(stream, 40)
                         ? nearby_granule(stream, other & 0xffffu, 4, field)
                         : any_granule(stream, field);
  const uint second = random_chance(stream, 75) ? nearby_granule(stream, first, 4, field)
                                                : any_granule(stream, field);
  return random_chance(stream, 50) ? first + second * 65536u : second + first * 65536u;
}

INLINE uint changed_pair(uint* stream, uint pair, uint other, Size field) {
  const int kind = random_between(stream, 0, 99);
  if (pair == 0 || kind < 25) return new_pair(stream, other, field);
  if (kind < 27) return 0;
  uint added = pair & 0xffffu, subtracted = pair >> 16;
  if (kind < 35) {
    const int dx = random_within(stream, 2);
    const int dy = random_within(stream, 2);
    return shifted_granule(added, dx, dy, added >> 10, field) +
           shifted_granule(subtracted, dx, dy, subtracted >> 10, field) * 65536u;
  }
  const bool first = random_chance(stream, 50);
  const uint moved =
      kind < 55 ? any_granule(stream, field)
                : nearby_granule(stream, first ? added : subtracted, kind < 80 ? 1 : 3, field);
  return first ? moved + subtracted * 65536u : added + moved * 65536u;
}

INLINE Feature mutated(uint* stream, Feature feature, Size field) {
  const int slot = random_between(stream, 0, 3);
  uint pair = 0, other = 0;
  UNROLLED
  for (int i = 0; i < 4; ++i) {
    pair = i == slot ? feature.pairs[i] : pair;
    other = i == slot ? feature.pairs[(i + 1) % 4] : other;
  }
  pair = changed_pair(stream, pair, other, field);
  UNROLLED
  for (int i = 0; i < 4; ++i) feature.pairs[i] = i == slot ? pair : feature.pairs[i];
  if (random_chance(stream, 8)) feature.coarseness = random_between(stream, 0, 3);
  return feature;
}
