// Paints training samples, and mines the scenes for windows that a cascade lets through.

#include "faces/sparse_tile.h"
#include "training/augment.h"
#include "training/negatives.h"
#include "training/positives.h"

#define MOST_STAGES 64
#define REJECTED (-0x40000000)
#define NO_WINDOW 0xffffffffu

typedef struct {
  uint patch;
  int window;  // In the tile of a negative patch; -1 for a positive.
} Draw;

typedef struct {
  int window;
  int score;
  int passed;  // How many windows of the tile passed every stage.
} Find;

INLINE void paint_window(LOCAL uchar* planes, GLOBAL const uchar* pixels,
                         GLOBAL const Picture* pictures, Recipe recipe, Draw draw) {
  if (draw.window < 0) {
    const Positive positive = draw_positive(pictures, recipe, draw.patch);
    ROLLED
    for (int i = item_id(); i < WINDOW_SIDE * WINDOW_SIDE; i += GROUP_SIZE) {
      const int x = i % WINDOW_SIDE, y = i / WINDOW_SIDE;
      planes[pixel_place(WINDOW_CELLS, x, y)] = paint_positive(pixels, positive, x, y);
    }
    return;
  }
  const Negative negative = draw_negative(pictures, recipe, draw.patch, TILE_SIDE);
  const int left = 2 * (draw.window % TILE_ACROSS), top = 2 * (draw.window / TILE_ACROSS);
  ROLLED
  for (int i = item_id(); i < WINDOW_SIDE * WINDOW_SIDE; i += GROUP_SIZE) {
    const int x = i % WINDOW_SIDE, y = i / WINDOW_SIDE;
    planes[pixel_place(WINDOW_CELLS, x, y)] = paint_negative(pixels, negative, left + x, top + y);
  }
}

// A group paints one sample, and stores its granules, its gain and its score so far.
KERNEL(GROUP_SIZE)
paint_samples(GLOBAL const uchar* pixels, GLOBAL const Picture* pictures, Recipe recipe,
              GLOBAL const Draw* draws, GLOBAL const Weak* weaks, GLOBAL const Stage* stages,
              int stage_count, GLOBAL uchar* samples, GLOBAL int* gains, GLOBAL int* scores) {
  LOCAL_ARRAY uchar planes[SAMPLE_BYTES];
  LOCAL_ARRAY int stage_sums[MOST_STAGES];
  const int sample = group_x();
  if (item_id() < MOST_STAGES) stage_sums[item_id()] = 0;
  paint_window(planes, pixels, pictures, recipe, draws[sample]);
  average_granules(planes, WINDOW_CELLS);
  for (int i = item_id(); i < SAMPLE_BYTES; i += GROUP_SIZE) {
    samples[(ulong)sample * SAMPLE_BYTES + i] = planes[i];
  }
  const int gain = window_gain(planes, WINDOW_CELLS, recipe.box);
  const int items_per_stage = 16;
  for (int index = item_id() / items_per_stage; index < stage_count;
       index += GROUP_SIZE / items_per_stage) {
    const Stage stage = stages[index];
    int sum = 0;
    SPARING_LOOP
    for (int i = item_id() % items_per_stage; i < stage.weak_count; i += items_per_stage) {
      sum += weak_vote(weaks + stage.first_weak + i, planes, gain);
    }
    atomic_add(stage_sums + index, sum);
  }
  local_barrier();
  if (item_id() != 0) return;
  int score = 0;
  bool passed = gain != 0;
  for (int index = 0; index < stage_count; ++index) {
    score += stage_sums[index];
    passed = passed && score >= stages[index].threshold;
  }
  gains[sample] = gain;
  scores[sample] = passed ? score : REJECTED;
}

// A group paints one tile and scans it as the detector would. Neighbouring windows are much alike,
// so it reports only one of those that reach `least_score`, picked at random.
KERNEL(GROUP_SIZE)
mine_tiles(GLOBAL const uchar* pixels, GLOBAL const Picture* pictures, Recipe recipe,
           uint first_patch, GLOBAL const Weak* weaks, GLOBAL const Stage* stages, int stage_count,
           int least_score, GLOBAL Find* finds) {
  LOCAL_ARRAY SparseTile tile;
  LOCAL_ARRAY uint luckiest;
  const uint patch = first_patch + group_x();
  const Negative negative = draw_negative(pictures, recipe, patch, TILE_SIDE);
  SPARING_LOOP
  for (int i = item_id(); i < TILE_SIDE * TILE_SIDE; i += GROUP_SIZE) {
    const int x = i % TILE_SIDE, y = i / TILE_SIDE;
    tile.planes[pixel_place(TILE_CELLS, x, y)] = paint_negative(pixels, negative, x, y);
  }
  if (item_id() == 0) luckiest = NO_WINDOW;
  average_granules(tile.planes, TILE_CELLS);
  ROLLED
  for (int window = item_id(); window < TILE_WINDOWS; window += GROUP_SIZE) {
    tile.gains[window] = window_gain(window_granules(&tile, window), TILE_CELLS, recipe.box);
  }
  const int passed = run_cascade(&tile, weaks, stages, stage_count, 0).count;
  for (int i = item_id(); i < passed; i += GROUP_SIZE) {
    if (entry_score(tile.alive[i]) < least_score) continue;
    const uint window = entry_window(tile.alive[i]);
    atomic_min(&luckiest, (random_stream(patch, window) >> 11) * TILE_WINDOWS + window);
  }
  local_barrier();
  for (int i = item_id(); i < passed; i += GROUP_SIZE) {
    const Find find = {entry_window(tile.alive[i]), entry_score(tile.alive[i]), passed};
    if (luckiest != NO_WINDOW && find.window == entry_window(luckiest)) finds[group_x()] = find;
  }
  const Find nothing = {-1, REJECTED, passed};
  if (luckiest == NO_WINDOW && item_id() == 0) finds[group_x()] = nothing;
}
