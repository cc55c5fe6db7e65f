// Runs a cascade over the 32x32 windows of a tile, all in local memory.
//
// A group holds the tile's granules and a list of the windows still alive, which it packs after
// each stage. While many live, an item takes a window; when few do, several items share a window's
// weak classifiers. So the group stays busy to the last stage, and reads of local memory bound it.

#include "faces/sparse_window.h"

#define TILE_ACROSS 32
#define TILE_WINDOWS (TILE_ACROSS * TILE_ACROSS)
#define TILE_CELLS (TILE_ACROSS + WINDOW_CELLS)
#define TILE_SIDE (2 * TILE_CELLS)
#define WINDOWS_PER_ITEM (TILE_WINDOWS / GROUP_SIZE)

typedef struct {
  uint alive[TILE_WINDOWS];  // A window's score times TILE_WINDOWS, plus its number.
  uint alive_count;
  ushort gains[TILE_WINDOWS];  // 0 for a window that is not to be tried.
  uchar planes[PLANES * TILE_CELLS * TILE_CELLS];
} SparseTile;

INLINE int entry_window(uint entry) {
  return entry % TILE_WINDOWS;
}

INLINE int entry_score(uint entry) {
  return (int)entry >> 10;
}

INLINE LOCAL const uchar* window_granules(LOCAL const SparseTile* tile, int window) {
  return tile->planes + window + (window >> 5) * WINDOW_CELLS;
}

// The votes of every `step`th weak classifier of a stage, ready to be added to an entry.
INLINE uint stage_votes(LOCAL const SparseTile* tile, int window, GLOBAL const Weak* weaks,
                        Stage stage, int first, int step) {
  LOCAL const uchar* granules = window_granules(tile, window);
  const int gain = tile->gains[window];
  int sum = 0;
  SPARING_LOOP
  for (int i = first; i < stage.weak_count; i += step) {
    sum += weak_vote(weaks + stage.first_weak + i, granules, gain);
  }
  return (uint)sum * TILE_WINDOWS;
}

INLINE void add_votes(LOCAL SparseTile* tile, int count, GLOBAL const Weak* weaks, Stage stage) {
  const int sharers = clamp(2 * GROUP_SIZE / count, 1, DIVIDE_UP(stage.weak_count, 4));
  for (int job = item_id(); job < count * sharers; job += GROUP_SIZE) {
    const int share = sharers == 1 ? 0 : job / count;
    LOCAL uint* entry = tile->alive + (job - share * count);
    const int window = entry_window(read_contended_local(entry));
    atomic_add(entry, stage_votes(tile, window, weaks, stage, share, sharers));
  }
}

// Keeps those of the first `count` entries that reach the threshold, and returns how many.
INLINE int keep_passing(LOCAL SparseTile* tile, int count, int threshold) {
  local_barrier();
  uint entries[WINDOWS_PER_ITEM];
  UNROLLED
  for (int i = 0; i < WINDOWS_PER_ITEM; ++i) {
    const int place = i * GROUP_SIZE + item_id();
    entries[i] = place < count ? tile->alive[place] : 0;
  }
  if (item_id() == 0) tile->alive_count = 0;
  local_barrier();
  UNROLLED
  for (int i = 0; i < WINDOWS_PER_ITEM; ++i) {
    if (i * GROUP_SIZE + item_id() < count && entry_score(entries[i]) >= threshold) {
      tile->alive[atomic_add(&tile->alive_count, 1u)] = entries[i];
    }
  }
  local_barrier();
  return tile->alive_count;
}

#include "faces/sparse_opening.h"

typedef struct {
  int count, stages_passed;
} Survivors;

// Leaves the windows that pass in tile->alive, in no fixed order. It stops early when no more than
// `few` are left.
INLINE Survivors run_cascade(LOCAL SparseTile* tile, GLOBAL const Weak* weaks,
                             GLOBAL const Stage* stages, int stage_count, int few) {
  Survivors left = {open_cascade(tile, weaks, stages[0]), 1};
  for (; left.stages_passed < stage_count && left.count > few; ++left.stages_passed) {
    const Stage stage = stages[left.stages_passed];
    add_votes(tile, left.count, weaks, stage);
    left.count = keep_passing(tile, left.count, stage.threshold);
  }
  return left;
}
