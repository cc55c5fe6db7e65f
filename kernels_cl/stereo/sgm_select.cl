// Finds each pixel's winner among its sums. A team takes LANE_COUNT pixels in turn, holding
// the sums as sgm_sums.h lays out; then each lane refines one of those pixels. Reading the sums
// bounds it.
//
// No rival is searched for. The team counts the sums within the uniqueness margin, and the lane
// takes the winner and its two neighbours off that count.
//
// Defines: those of sgm_sums.h; GROUP_SIZE; BATCH, the pixels whose loads are in flight together.

#include "stereo/sgm_search.h"
#include "stereo/sgm_sums.h"

// No sum is as high.
#define NO_SUM 0x7fffu

typedef struct {
  int uniqueness, sub_pixel;
} Rules;

INLINE uint highest_rival(uint least, Rules rules) {
  return min(least + least * rules.uniqueness / 100u, NO_SUM - 1);
}

// The least sum above its candidate, so that the smallest candidate wins a tie.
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

// Where two lines of opposite slope through the three sums cross, in sixteenths, rounded away from
// zero. The sum before a winner is always higher.
INLINE int refinement(int before, int least, int after) {
  const int rise = max(before, after) - least;
  const int sixteenths = (16 * (max(before, after) - min(before, after)) + rise) / (2 * rise);
  return before > after ? sixteenths : -sixteenths;
}

INLINE uint judge(Search search, Rules rules, uint key, uint close, uint before, uint after) {
  const int candidate = key & 0xffffu;
  const uint least = key >> 16;
  const uint highest = highest_rival(least, rules);
  const uint harmless = 1u + (before <= highest) + (after <= highest);
  int disparity = 16 * (search.min_disparity + candidate);
  if (rules.sub_pixel && max(before, after) != NO_SUM)
    disparity += refinement(before, least, after);
  return pack_winner(disparity, candidate, rules.uniqueness > 0 && close > harmless);
}

LANE_KERNEL(GROUP_SIZE)
select_winners(Search search, Rules rules, GLOBAL const uint* all_sums, GLOBAL uint* winners,
               GLOBAL uint* claims) {
  LANE_SCRATCH(scratch, GROUP_SIZE);
  // The winner's neighbours are looked up here: by then the cache has dropped them.
  LOCAL_ARRAY uint staged[GROUP_SIZE / LANE_COUNT][BATCH][HALF];
  const int team = item_id() / LANE_COUNT;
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

  if (pixel < pixels) {
    winners[pixel] =
        judge(search, rules, own_key, own_close, before, after);
    const int disparity = search.min_disparity + (int)(own_key & 0xffffu);
    const int column = pixel % search.size.width - disparity;
    if ((uint)column < (uint)search.size.width) atomic_min(&claims[pixel - disparity], own_key);
  }
  closing_barrier();
}
