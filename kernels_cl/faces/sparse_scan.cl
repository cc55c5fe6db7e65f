// The scan of a picture with a sparse cascade: one launch covers every scale, roll and view.
//
// A group cuts its tile, already scaled and turned upright, from the nearest larger octave of the
// picture. So no pyramid of granules ever reaches device memory, and one cascade serves every roll.
//
// A view's last few windows would take the whole group through many stages. They wait for those of
// the other views, and all go on together, each at its own stage.

#include "faces/sparse_job.h"

#define FEW_WINDOWS 64
#define STAGE_BITS 6

typedef struct {
  uint entries[GROUP_SIZE];
  ushort steps[GROUP_SIZE];  // The view, above the number of its next stage.
} Stragglers;

// View v has the stages from view_starts[v] to view_starts[v + 1].
typedef struct {
  GLOBAL const TileJob* job;
  GLOBAL const Weak* weaks;
  GLOBAL const Stage* stages;
  GLOBAL const int* view_starts;
  GLOBAL Candidate* list;
  int capacity;
} Scan;

// A candidate's score is what it has above the last threshold.
INLINE void report(Scan scan, uint entry, int view, int threshold) {
  const int window = entry_window(entry);
  add_candidate(scan.list, scan.capacity, scan.job->layer, scan.job->left + window % TILE_ACROSS,
                scan.job->top + window / TILE_ACROSS, view, entry_score(entry) - threshold);
}

// Takes each of them through a stage, and returns how many have more to meet.
INLINE int advance_stragglers(LOCAL SparseTile* tile, LOCAL Stragglers* waiting, int count,
                              Scan scan) {
  const int bits = 32 - clz(count - 1), share = item_id() >> bits;
  const bool has_window = item_id() - (share << bits) < count;
  const int place = has_window ? item_id() - (share << bits) : 0;
  const int step = waiting->steps[place], view = step >> STAGE_BITS;
  const int number = scan.view_starts[view] + step % (1 << STAGE_BITS);
  const Stage stage = scan.stages[number];
  if (has_window && share < stage.weak_count) {
    const int window = entry_window(read_contended_local(&waiting->entries[place]));
    atomic_add(&waiting->entries[place],
               stage_votes(tile, window, scan.weaks, stage, share, GROUP_SIZE >> bits));
  }
  local_barrier();
  const uint entry = waiting->entries[place];
  if (item_id() == 0) tile->alive_count = 0;
  local_barrier();
  if (item_id() < count && entry_score(entry) >= stage.threshold) {
    if (number + 1 == scan.view_starts[view + 1]) {
      report(scan, entry, view, stage.threshold);
    } else {
      const uint kept = atomic_add(&tile->alive_count, 1u);
      waiting->entries[kept] = entry;
      waiting->steps[kept] = (ushort)(step + 1);
    }
  }
  local_barrier();
  return tile->alive_count;
}

KERNEL(GROUP_SIZE)
scan_tiles(GLOBAL const uchar* pixels, GLOBAL const TileJob* jobs, Size box,
           GLOBAL const Weak* weaks, GLOBAL const Stage* stages, GLOBAL const int* view_starts,
           int view_count, GLOBAL Candidate* list, int capacity) {
  LOCAL_ARRAY SparseTile tile;
  LOCAL_ARRAY Stragglers waiting;
  const Scan scan = {jobs + group_x(), weaks, stages, view_starts, list, capacity};
  cut_tile(&tile, pixels, *scan.job, box);
  int stragglers = 0;
  for (int view = 0; view < view_count; ++view) {
    const int first = view_starts[view], length = view_starts[view + 1] - first;
    const Survivors left = run_cascade(&tile, weaks, stages + first, length, FEW_WINDOWS);
    for (int i = item_id(); i < left.count; i += GROUP_SIZE) {
      if (left.stages_passed == length) {
        report(scan, tile.alive[i], view, stages[first + length - 1].threshold);
      } else {
        waiting.entries[stragglers + i] = tile.alive[i];
        waiting.steps[stragglers + i] = (ushort)(view << STAGE_BITS | left.stages_passed);
      }
    }
    stragglers += left.stages_passed == length ? 0 : left.count;
    local_barrier();
    const int may_wait = view + 1 < view_count ? GROUP_SIZE - FEW_WINDOWS : 0;
    while (stragglers > may_wait)
      stragglers = advance_stragglers(&tile, &waiting, stragglers, scan);
    local_barrier();
  }
}
