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
#define HOPELESS 0x80000000u  // An entry below every threshold.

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

// An item takes `each` entries, so that it decodes a classifier once for all of them.
INLINE void vote_alone(LOCAL SparseTile* tile, int count, int each, GLOBAL const Weak* weaks, Stage stage) {
  // Neighbouring items keep neighbouring windows, which lie in different banks.
  const int first = item_id() / 32 * 32 * each + item_id() % 32;
  if (first >= count) return;
  int tried = 0;
  int windows[WINDOWS_PER_ITEM], gains[WINDOWS_PER_ITEM], sums[WINDOWS_PER_ITEM];
  UNROLLED
  for (int i = 0; i < each; ++i) {
    windows[i] = entry_window(tile->alive[first + 32 * i < count ? first + 32 * i : first]);
    gains[i] = tile->gains[windows[i]];
    sums[i] = 0;
    tried |= gains[i];
  }
  SPARING_LOOP
  for (int index = 0; index < (tried ? stage.weak_count : 0); ++index) {
    GLOBAL const Weak* weak = weaks + stage.first_weak + index;
    UNROLLED
    for (int i = 0; i < each; ++i) sums[i] += weak_vote(weak, window_granules(tile, windows[i]), gains[i]);
  }
  UNROLLED
  for (int i = 0; i < each; ++i) {
    LOCAL uint* entry = tile->alive + first + 32 * i;
    if (first + 32 * i < count) *entry = gains[i] ? *entry + (uint)sums[i] * TILE_WINDOWS : HOPELESS;
  }
}

INLINE void vote_together(LOCAL SparseTile* tile, int count, GLOBAL const Weak* weaks, Stage stage) {
  const int sharers = clamp(GROUP_SIZE / count, 1, DIVIDE_UP(stage.weak_count, 4));
  const int share = item_id() / count;
  if (share >= sharers) return;
  LOCAL uint* entry = tile->alive + (item_id() - share * count);
  const int window = entry_window(read_contended_local(entry));
  const int gain = tile->gains[window];
  int sum = 0;
  SPARING_LOOP
  for (int i = share; i < stage.weak_count; i += sharers) {
    sum += weak_vote(weaks + stage.first_weak + i, window_granules(tile, window), gain);
  }
  atomic_add(entry, (uint)sum * TILE_WINDOWS);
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

// Leaves the windows that pass every stage in tile->alive, in no fixed order, and returns how
// many.
INLINE int run_cascade(LOCAL SparseTile* tile, GLOBAL const Weak* weaks, GLOBAL const Stage* stages,
                       int stage_count) {
  for (int window = item_id(); window < TILE_WINDOWS; window += GROUP_SIZE) {
    tile->alive[window] = window;
  }
  local_barrier();
  int count = TILE_WINDOWS;
  for (int index = 0; index < stage_count && count > 0; ++index) {
    const Stage stage = stages[index];
    if (count > 2 * GROUP_SIZE) {
      vote_alone(tile, count, 4, weaks, stage);
    } else if (count > GROUP_SIZE / 2) {
      vote_alone(tile, count, 2, weaks, stage);
    } else {
      vote_together(tile, count, weaks, stage);
    }
    count = keep_passing(tile, count, stage.threshold);
  }
  return count;
}
