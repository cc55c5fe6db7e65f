// Every level of a pyramid, each from the photo itself. A group makes one tile of one level. An
// item keeps the taps of four columns, and goes down the tile writing a word in every few rows.
// The photo stays in the cache, so the loads of single bytes are the bound.
//
// Defines: GROUP_SIZE, TILE_WIDTH, TILE_HEIGHT.

#include "faces/levels.h"
#include "geometry/blend.h"

#define WORDS_ACROSS (TILE_WIDTH / 4)

// A tap is a position in 256ths of a pixel. One that lies on a pixel has no neighbour to read.
#define pixel_before(tap) ((tap) >> 8)
#define pixel_after(tap) (((tap) + 255) >> 8)

INLINE uint sample_rows(GLOBAL const uchar* upper, GLOBAL const uchar* lower, uint x_tap,
                        uint y_tap) {
  const uint left = pixel_before(x_tap), right = pixel_after(x_tap);
  return (uint)blend_bytes(upper[left], upper[right], lower[left], lower[right], x_tap & 255,
                           y_tap & 255, 8);
}

KERNEL(GROUP_SIZE)
build_pyramid(IMAGE(const uchar, photo), GLOBAL const Level* levels, GLOBAL const Tile* tiles,
              GLOBAL const uint* all_taps, GLOBAL uint* words) {
  const Tile tile = tiles[group_x()];
  const Level level = levels[tile.level];
  const int x = tile.x + item_id() % WORDS_ACROSS * 4;
  if (x >= level.pitch) return;

  GLOBAL const uint* taps = all_taps + level.first_tap;
  uint x_taps[4];
  UNROLLED
  for (int i = 0; i < 4; ++i) x_taps[i] = taps[min(x + i, level.width - 1)];

  const int end = min(tile.y + TILE_HEIGHT, level.height);
  SPARING_LOOP
  for (int y = tile.y + item_id() / WORDS_ACROSS; y < end; y += GROUP_SIZE / WORDS_ACROSS) {
    const uint y_tap = taps[level.width + y];
    GLOBAL const uchar* upper = ROW(photo, pixel_before(y_tap));
    GLOBAL const uchar* lower = ROW(photo, pixel_after(y_tap));
    uint word = 0;
    UNROLLED
    for (int i = 0; i < 4; ++i) word |= sample_rows(upper, lower, x_taps[i], y_tap) << (8 * i);
    words[(level.offset + (uint)(y * level.pitch + x)) / 4] = word;
  }
}
