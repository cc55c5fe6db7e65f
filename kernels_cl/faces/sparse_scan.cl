// The scan of a picture with a sparse cascade: one launch covers every scale, roll and view.
//
// A group cuts its tile, already scaled and turned upright, from the nearest larger octave of the
// picture. So no pyramid of granules ever reaches device memory, and one cascade serves every roll.

#include "faces/candidates.h"
#include "faces/sparse_patch.h"
#include "faces/sparse_tile.h"

typedef struct {
  Patch patch;
  Rect centres;  // Where in the patch's picture a window's centre may lie, in 256ths of a pixel.
  int layer, left, top;  // Which scale and roll, and the first window's place there, in cells.
} TileJob;

// The pyramid takes every level from the photo itself, which aliases from a quarter down.
KERNEL(GROUP_SIZE) halve_picture(GLOBAL uchar* pixels, Picture from, Picture to) {
  const int x = group_x() * GROUP_SIZE + item_id(), y = group_y();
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

// View v has the stages from view_starts[v] to view_starts[v + 1]. A candidate's score is what it
// has above the last threshold.
KERNEL(GROUP_SIZE)
scan_tiles(GLOBAL const uchar* pixels, GLOBAL const TileJob* jobs, Size box,
           GLOBAL const Weak* weaks, GLOBAL const Stage* stages, GLOBAL const int* view_starts,
           int view_count, GLOBAL Candidate* list, int capacity) {
  LOCAL_ARRAY SparseTile tile;
  GLOBAL const TileJob* job = jobs + group_x();
  cut_tile(&tile, pixels, *job, box);
  for (int view = 0; view < view_count; ++view) {
    const int first = view_starts[view], end = view_starts[view + 1];
    const int count = run_cascade(&tile, weaks, stages + first, end - first);
    for (int i = item_id(); i < count; i += GROUP_SIZE) {
      const int window = entry_window(tile.alive[i]);
      add_candidate(list, capacity, job->layer, job->left + window % TILE_ACROSS,
                    job->top + window / TILE_ACROSS, view,
                    entry_score(tile.alive[i]) - stages[end - 1].threshold);
    }
    local_barrier();
  }
}
