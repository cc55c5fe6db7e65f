// From the picture to a tile that is ready for a sparse cascade.

#include "faces/candidates.h"
#include "faces/sparse_patch.h"
#include "faces/sparse_tile.h"

typedef struct {
  Patch patch;
  Rect centres;  // Where in the patch's picture a window's centre may lie, in 256ths of a pixel.
  int layer, left, top;  // Which scale and roll, and the first window's place there, in cells.
} TileJob;

#define HALVING_GROUP_SIZE 256

// The pyramid takes every level from the photo itself, which aliases from a quarter down.
KERNEL(HALVING_GROUP_SIZE) halve_picture(GLOBAL uchar* pixels, Picture from, Picture to) {
  const int x = group_x() * HALVING_GROUP_SIZE + item_id(), y = group_y();
  if (x >= to.width) return;
  pixels[to.offset + y * to.pitch + x] = sample_picture(pixels, from, 512 * x + 128, 512 * y + 128);
}

INLINE void cut_tile(LOCAL SparseTile* tile, GLOBAL const uchar* pixels, TileJob job, Size box) {
  const Patch patch = job.patch;
  SPARING_LOOP
  for (int i = item_id(); i < TILE_SIDE * TILE_SIDE; i += GROUP_SIZE) {
    const int x = i % TILE_SIDE, y = i / TILE_SIDE;
    tile->planes[pixel_place(TILE_CELLS, x, y)] = sample_patch(pixels, patch, x, y);
  }
  average_granules(tile->planes, TILE_CELLS);
  ROLLED
  for (int window = item_id(); window < TILE_WINDOWS; window += GROUP_SIZE) {
    const int x = 2 * (window % TILE_ACROSS) + WINDOW_CELLS;
    const int y = 2 * (window / TILE_ACROSS) + WINDOW_CELLS;
    const bool tried = rect_contains(job.centres, patch_x(patch, x, y), patch_y(patch, x, y));
    tile->gains[window] = tried ? window_gain(window_granules(tile, window), TILE_CELLS, box) : 0;
  }
}
