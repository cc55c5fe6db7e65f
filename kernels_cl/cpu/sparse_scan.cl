// A sparse cascade on a CPU; a variant of faces/sparse_scan.cl, with the same tiles.
//
// An item takes a tile. Neighbouring windows read neighbouring bytes, so a weak classifier votes on
// 16 at once, and they go on together while any of them lives. Cutting the tile from the
// picture, pixel by pixel, takes longer than the cascade.

#define GROUP_SIZE 1
#include "cpu/vectors.h"
#include "faces/sparse_job.h"

#define RUNS (TILE_WINDOWS / WIDTH)
#define GRANULES_AT(address) convert_short16(VECTOR_IN(LOCAL, uchar16, address))

// 16 windows side by side.
typedef struct {
  int16 scores, gains;
  int first_window;
  uint alive;
} Run;

INLINE short16 pair_differences(LOCAL const uchar* windows, uint pair) {
  return GRANULES_AT(windows + (pair & 0xffffu)) - GRANULES_AT(windows + (pair >> 16));
}

// weak_vote, for 16 neighbours.
INLINE int16 weak_votes(GLOBAL const Weak* weak, LOCAL const uchar* windows, int16 gains) {
  const uint4 pairs = weak->pairs;
  const short16 features = pair_differences(windows, pairs.x) + pair_differences(windows, pairs.y) +
                           pair_differences(windows, pairs.z) + pair_differences(windows, pairs.w);
  const int16 unbounded = ((convert_int16(features) * gains) >> weak->bin_shift) + BINS / 2;
  const int16 floored = GREATER(unbounded, (int16)0);
  const uchar16 bins = convert_uchar16(LESSER(floored, (int16)(BINS - 1)));
  const uchar16 low = VECTOR_AT(uchar16, weak->votes), high = VECTOR_AT(uchar16, weak->votes + 16);
  return convert_int16(as_char16(bins < (uchar)16 ? look_up(low, bins) : look_up(high, bins)));
}

// Drops the runs of which no window passes, and returns how many are left.
INLINE int run_stage(LOCAL const SparseTile* tile, GLOBAL const Weak* weaks, Stage stage, Run* runs,
                     int count) {
  int kept = 0;
  for (int i = 0; i < count; ++i) {
    Run run = runs[i];
    LOCAL const uchar* windows = window_granules(tile, run.first_window);
    for (int weak = stage.first_weak; weak < stage.first_weak + stage.weak_count; ++weak) {
      run.scores += weak_votes(weaks + weak, windows, run.gains);
    }
    run.alive &= lane_bits(run.scores >= stage.threshold);
    runs[kept] = run;
    kept += run.alive != 0;
  }
  return kept;
}

INLINE int start_runs(LOCAL const SparseTile* tile, Run* runs) {
  int count = 0;
  for (int first = 0; first < TILE_WINDOWS; first += WIDTH) {
    const int16 gains = convert_int16(VECTOR_IN(LOCAL, ushort16, tile->gains + first));
    const Run run = {(int16)0, gains, first, lane_bits(gains != 0)};
    runs[count] = run;
    count += run.alive != 0;
  }
  return count;
}

KERNEL(1)
scan_views_on_cpu(GLOBAL const uchar* pixels, GLOBAL const TileJob* jobs, Size box,
                  GLOBAL const Weak* weaks, GLOBAL const Stage* stages,
                  GLOBAL const int* view_starts, int view_count, GLOBAL Candidate* list,
                  int capacity) {
  LOCAL_ARRAY SparseTile tile;
  GLOBAL const TileJob* job = jobs + group_x();
  cut_tile(&tile, pixels, *job, box);
  for (int view = 0; view < view_count; ++view) {
    Run runs[RUNS];
    int count = start_runs(&tile, runs);
    const int end = view_starts[view + 1];
    for (int stage = view_starts[view]; stage < end && count > 0; ++stage) {
      count = run_stage(&tile, weaks, stages[stage], runs, count);
    }
    for (int i = 0; i < count; ++i) {
      for (uint alive = runs[i].alive; alive != 0; alive &= alive - 1) {
        const int lane = lowest_bit(alive), window = runs[i].first_window + lane;
        add_candidate(list, capacity, job->layer, job->left + window % TILE_ACROSS,
                      job->top + window / TILE_ACROSS, view,
                      ((const int*)&runs[i].scores)[lane] - stages[end - 1].threshold);
      }
    }
  }
}
