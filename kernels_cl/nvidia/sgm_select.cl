// Finds each pixel's winner among its sums. A team takes LANE_COUNT pixels in turn, holding
// the sums as sgm_sums.h lays out; then each lane refines one of those pixels. Reading the sums
// bounds it.
//
// Defines: those of sgm_sums.h; GROUP_SIZE; BATCH, the pixels whose loads are in flight together.

#include "stereo/sgm_search.h"
#include "stereo/sgm_winner.h"
// After sgm_search.h, which it uses.
#include "nvidia/sgm_sums.h"

INLINE uint least_key(LOCAL uint* scratch, const uint* sums) {
  uint key = 0xffffffffu;
  UNROLLED
  for (int k = 0; k < WORDS; ++k) {
    key = min(key, min(sums[k] * 0x10000u + k, (sums[k] & 0xffff0000u) | (HALF + k)));
  }
  return lane_min(scratch, key + lane_slot() * WORDS);
}

INLINE uint count_up_to(LOCAL uint* scratch, const uint* sums, uint highest) {
  uint counts = 0;
  UNROLLED
  for (int k = 0; k < WORDS; ++k) {
    counts += ((TWICE(highest + 0x8000u) - sums[k]) >> 15) & 0x10001u;
  }
  counts = lane_sum(scratch, lane_id() < LANES ? counts : 0u);
  return (counts + (counts >> 16)) & 0xffffu;
}

// From a pixel's words, lane by lane.
INLINE uint sum_of(LOCAL const uint* words, Search search, int candidate) {
  if (candidate < 0 || candidate >= search.candidates) return NO_SUM;
  return candidate < HALF ? words[candidate] & 0xffffu : words[candidate - HALF] >> 16;
}

LANE_KERNEL(GROUP_SIZE)
select_winners(Search search, WinnerRules rules, GLOBAL const uint* all_sums, GLOBAL uint* winners,
               GLOBAL uint* claims) {
  LANE_SCRATCH(scratch, GROUP_SIZE);
  // The winner's neighbours are looked up here: by then the cache has dropped them.
  LOCAL_ARRAY uint staged[GROUP_SIZE / LANE_COUNT][BATCH][HALF];
  const int team = team_id();
  const int pixels = search.size.width * search.size.height;
  const int pixel = group_x() * GROUP_SIZE + item_id();

  uint own_key = 0, own_close = 0, before = 0, after = 0;
  ROLLED
  for (int turn = 0; turn < LANE_COUNT; turn += BATCH) {
    uint sums[BATCH][WORDS];
    UNROLLED
    for (int i = 0; i < BATCH; ++i) {
      const uint taken = min(pixel - lane_id() + turn + i, pixels - 1);
      GLOBAL const uint* own = all_sums + lane_slot() + (ulong)taken * PIXEL_WORDS;
      UNROLLED
      for (int k = 0; k < WORDS; ++k) {
        sums[i][k] = read_sums(own, search.size, k) | padding(search, k, NO_SUM);
      }
    }
#if BATCH > 1
    UNROLLED
#endif
    for (int i = 0; i < BATCH; ++i) {
      const uint key = least_key(scratch, sums[i]);
      const uint close = count_up_to(scratch, sums[i], highest_rival(key >> 16, rules));
      if (lane_id() == turn + i) own_key = key, own_close = close;
      UNROLLED
      for (int k = 0; k < WORDS; ++k) {
        if (lane_id() < LANES) staged[team][i][lane_id() * WORDS + k] = sums[i][k];
      }
    }
    local_barrier();
    if ((uint)(lane_id() - turn) < BATCH) {
      before = sum_of(staged[team][lane_id() - turn], search, (int)(own_key & 0xffffu) - 1);
      after = sum_of(staged[team][lane_id() - turn], search, (int)(own_key & 0xffffu) + 1);
    }
    local_barrier();
  }

  const Best best = {own_key, own_close, before, after};
  if (pixel < pixels) declare_winner(search, rules, pixel, best, winners, claims);
  closing_barrier();
}
