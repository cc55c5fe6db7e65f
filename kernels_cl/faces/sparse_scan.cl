// The scan of a picture with a sparse cascade: one launch covers every scale, roll and view.
//
// A group cuts its tile, already scaled and turned upright, from the nearest larger octave of the
// picture. So no pyramid of granules ever reaches device memory, and one cascade serves every roll.

#include "faces/sparse_job.h"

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
