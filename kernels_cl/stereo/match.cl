// Block matching: from the spread planes to disparities, with no cost volume.
//
// A group owns STRIPS strips of STRIP pixels and walks down a band of rows. LANES items share a
// strip; each holds, in about 32 registers, the window costs of all its pixels for DEPTH
// neighbouring candidates, two to a word where they fit in 16 bits. For each row:
//   1. Every item adds the row that enters the window and takes away the one that leaves, in plain
//      32-bit arithmetic on four bytes at a time (match_costs.h).
//   2. The costs cross over in local memory, and an item finds the winner of each pixel
//      (match_winner.h).
// Instruction issue bounds the kernel. Most instructions go to the differences, so a strip is as
// long as the registers allow: its windows cover STRIP + BLOCK - 1 columns.
//
// Defines, besides those (STRIP and DEPTH are even, and STRIP is at most LANES):
//   BLOCK
//   WIDE_COSTS         a cost needs 32 bits
//   SPARE_CANDIDATES   LANES * DEPTH exceeds the number of candidates
//   CLAMPED            the slow variant for the few columns beyond first_free and last_free
//   KEEP_COSTS         also write each winner's cost, for the left-right check

#define COSTS_PER_WORD (WIDE_COSTS ? 1 : 2)
#define ITEM_WORDS (DEPTH / COSTS_PER_WORD)
#define GROUP_SIZE (STRIPS * LANES)
#define GROUP_PIXELS (STRIPS * STRIP)

#include "stereo/match_job.h"
#include "stereo/match_keys.h"
// After match_job.h and match_keys.h, which they use.
#include "stereo/match_costs.h"
#include "stereo/match_store.h"
#include "stereo/match_winner.h"

// All ones in the costs of candidates that do not exist, so that they never win.
INLINE uint spare_bits(int candidate, int candidates) {
  if (!SPARE_CANDIDATES) return 0;
  if (candidate >= candidates) return 0xffffffffu;
  return !WIDE_COSTS && candidate + 1 == candidates ? 0xffff0000u : 0;
}

INLINE uint texture_at(GLOBAL const uint* row, MatchArea area, int column) {
  return ((GLOBAL const ushort*)(row + area.row_words - area.left_words))[column];
}

// A group that is one sub-group needs none of a group's barriers.
#if GROUP_SIZE == LANE_COUNT
#define costs_barrier team_barrier
LANE_KERNEL(GROUP_SIZE)
#else
#define costs_barrier local_barrier
KERNEL(GROUP_SIZE)
#endif
match_blocks(GLOBAL const uint* spread, MatchArea area, MatchRules rules, IMAGE(short, disparity),
             IMAGE(uint, winning_costs)) {
  LOCAL_ARRAY PixelCosts pixels[GROUP_PIXELS];

  const int first_pixel = STRIPS > 1 ? item_id() / LANES * STRIP : 0;
  const int lane = STRIPS > 1 ? item_id() % LANES : item_id();
  const int left = group_x() * GROUP_PIXELS;
  const int column = area.first_column + left;
  const int top = area.pixels.y + group_y() * area.band_rows;
  const int bottom = min(top + area.band_rows, area.pixels.y + area.pixels.height);
  const Reach reach = {column + first_pixel, lane * DEPTH, area};
  const bool searches = item_id() < min(GROUP_PIXELS, area.pixels.width - left);

  uint costs[STRIP][ITEM_WORDS] = {{0}};
  uint texture = 0;
  ROLLED
  for (int i = 0; i <= hidden_count(RADIUS); ++i) {
    const Turn turn = filling_turn(spread, area, top, i);
    advance(costs, turn, reach, true);
    if (searches) {
      texture += texture_at(turn.first, area, column + item_id()) +
                 texture_at(turn.second, area, column + item_id());
    }
  }

  ROLLED
  for (int y = top; y < bottom; ++y) {
    costs_barrier();
    LOCAL uint* own = pixels[first_pixel].words + afresh(lane, y) * ITEM_WORDS;
    UNROLLED
    for (int k = 0; k < ITEM_WORDS; ++k) {
      const uint spare = spare_bits(reach.first_candidate + k * COSTS_PER_WORD, rules.candidates);
      UNROLLED
      for (int x = 0; x < STRIP; ++x) own[4 * PIXEL_QUADS * x + k] = costs[x][k] | spare;
    }
    costs_barrier();

    const Turn turn = sliding_turn(spread, area, y);
    advance(costs, turn, reach, false);
    if (searches) {
      const int x = afresh(item_id(), y);
      const Verdict verdict = search(&pixels[x], x, texture, rules);
      ROW(disparity, y)[area.pixels.x + left + x] = verdict.disparity;
      if (KEEP_COSTS) ROW(winning_costs, y)[area.pixels.x + left + x] = verdict.cost;
      texture +=
          texture_at(turn.first, area, column + x) - texture_at(turn.second, area, column + x);
    }
  }
}
