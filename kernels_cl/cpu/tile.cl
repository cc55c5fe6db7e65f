// Tile matching on a CPU; a variant of stereo/tile.cl.
//
// An item takes a row of tiles, with 16 neighbouring candidates along its vectors. Vector
// arithmetic bounds it.
//
// Defines: TILE_WIDTH, TILE_HEIGHT.

#include "cpu/vectors.h"

typedef struct {
  GLOBAL const uchar* corner;
  uint pitch;
} Patch;

INLINE uint16 costs_from(Patch left, Patch right, int first) {
  uint16 costs = 0;
  ROLLED
  for (int y = 0; y < TILE_HEIGHT; ++y, left.corner += left.pitch, right.corner += right.pitch) {
    ushort16 row = 0;  // The widest tile just fits.
    for (int x = 0; x < TILE_WIDTH; ++x) {
      row += convert_ushort16(
          distances(VECTOR_AT(uchar16, left.corner + first + x), (uchar16)right.corner[x]));
    }
    costs += convert_uint16(row);
  }
  return costs;
}

// The last vector overlaps the one before, so that nothing is read beyond the last candidate.
INLINE uint best_of_many(Patch left, Patch right, int candidates) {
  uint16 least = 0xffffffffu, best = 0;
  for (int next = 0; next < candidates; next += WIDTH) {
    const int first = min(next, candidates - WIDTH);
    const uint16 costs = costs_from(left, right, first);
    best = costs < least ? LANE_NUMBERS(uint16) + (uint)first : best;
    least = LESSER(least, costs);
  }
  return least_uint(least == least_uint(least) ? best : (uint16)0xffffffffu);
}

INLINE uint best_of_few(Patch left, Patch right, int candidates) {
  uint least = 0xffffffffu, best = 0;
  for (int d = 0; d < candidates; ++d) {
    uint cost = 0;
    ROLLED
    for (int y = 0; y < TILE_HEIGHT; ++y) {
      for (int x = 0; x < TILE_WIDTH; ++x) {
        const int step = left.corner[y * left.pitch + d + x] - right.corner[y * right.pitch + x];
        cost += max(step, -step);
      }
    }
    best = cost < least ? d : best;
    least = min(least, cost);
  }
  return best;
}

KERNEL(1)
match_tiles_on_cpu(IMAGE(const uchar, left), IMAGE(const uchar, right), Size size, int disparities,
                   IMAGE(ushort, disparity)) {
  const int top = group_y() * TILE_HEIGHT;
  for (int x = 0; x + TILE_WIDTH <= size.width; x += TILE_WIDTH) {
    const Patch left_tile = {ROW(left, top) + x, left_pitch};
    const Patch right_tile = {ROW(right, top) + x, right_pitch};
    const int candidates = min(disparities, size.width - TILE_WIDTH - x + 1);
    const uint best = candidates < WIDTH ? best_of_few(left_tile, right_tile, candidates)
                                         : best_of_many(left_tile, right_tile, candidates);
    ROW(disparity, group_y())[x / TILE_WIDTH] = (ushort)best;
  }
}
