// Block matching on NVIDIA's cards, which have some 250 registers for an item and an instruction
// for four absolute differences.
//
// A group owns STRIPS strips of STRIP pixels and walks down a band of rows. LANES items share a
// strip; each holds, in registers, the window costs of all its pixels for DEPTH candidates, two to
// a word where they fit in 16 bits. For each row:
//   1. Every item adds the row that enters the window and takes away the one that leaves, four
//      pixels to an instruction, and slides that change along the strip (match_costs.h).
//   2. The costs cross over in local memory, and each item finds the winner of one pixel
//      (match_winner.h).
// So a cost takes about five instructions, whatever the block's height. Integer issue bounds the
// kernel, closely followed by local memory bandwidth; the planes stay in cache.
//
// Defines, besides those:
//   BLOCK
//   WIDE_COSTS         a cost needs 32 bits
//   SMALL_DIFFERENCES  prefiltered values are below 64
//   SPARE_CANDIDATES   LANES * DEPTH exceeds the number of candidates
//   CLAMPED            the slow variant for the few columns beyond first_free and last_free
//   KEEP_COSTS         also write each winner's cost, for the left-right check

#define COSTS_PER_WORD (WIDE_COSTS ? 1 : 2)
#define ITEM_WORDS (DEPTH / COSTS_PER_WORD)
#define GROUP_SIZE (STRIPS * LANES)
#define GROUP_PIXELS (STRIPS * STRIP)
#define PIXELS_PER_ITEM DIVIDE_UP(GROUP_PIXELS, GROUP_SIZE)

#include "stereo/match_job.h"
#include "stereo/match_keys.h"

#if SMALL_DIFFERENCES
#define BIAS 64
#define PAIR_BYTES pair_small_bytes
#else
#define BIAS 128
#define PAIR_BYTES pair_bytes
#endif

// Where an item reads. Its candidate i is first_candidate + 4 i, so all of them use the same
// right words, one word further on each.
typedef struct {
  int column, first_candidate;
  int left_words, first_free, last_free;
} Reach;

#include "nvidia/match_costs.h"
#include "nvidia/match_store.h"
#include "stereo/match_winner.h"

// All ones in the costs of candidates that do not exist, so that they never win.
INLINE uint spare_bits(int first_candidate, int word, int candidates) {
  const int low = first_candidate + 4 * COSTS_PER_WORD * word;
  if (!SPARE_CANDIDATES) return 0;
  if (low >= candidates) return 0xffffffffu;
  return !WIDE_COSTS && low + 4 >= candidates ? 0xffff0000u : 0;
}

// Item i searches pixels i, i + GROUP_SIZE and so on.
INLINE bool searches(int i) {
  return GROUP_PIXELS % GROUP_SIZE == 0 ? true : item_id() + i * GROUP_SIZE < GROUP_PIXELS;
}

INLINE void advance_textures(uint* textures, Turn turn, int column, int cap, bool filling) {
  UNROLLED
  for (int i = 0; i < PIXELS_PER_ITEM; ++i) {
    if (!searches(i)) continue;
    textures[i] += texture_change(turn, column + item_id() + i * GROUP_SIZE, cap, filling);
  }
}

KERNEL(GROUP_SIZE)
match_blocks(GLOBAL const uint* planes, MatchArea area, MatchRules rules, IMAGE(short, disparity),
             IMAGE(uint, winning_costs)) {
  LOCAL_ARRAY PixelCosts pixels[GROUP_PIXELS];

  const int strip = item_id() / LANES;
  const int lane = item_id() % LANES;
  const int left = group_x() * GROUP_PIXELS;
  const int column = area.first_column + left;
  const int top = area.pixels.y + group_y() * area.band_rows;
  const int bottom = min(top + area.band_rows, area.pixels.y + area.pixels.height);
  const Reach reach = {column + strip * STRIP, (lane >> 2) * SEGMENT + (lane & 3), area.left_words,
                       area.first_free, area.last_free};

  uint costs[STRIP][ITEM_WORDS] = {{0}};
  uint textures[PIXELS_PER_ITEM] = {0};
  ROLLED
  for (int i = 0; i <= RADIUS; ++i) {
    const Turn turn = filling_turn(planes, area, top, i);
    advance(costs, turn, reach, true);
    advance_textures(textures, turn, column, rules.cap, true);
  }

  ROLLED
  for (int y = top; y < bottom; ++y) {
    local_barrier();
    UNROLLED
    for (int x = 0; x < STRIP; ++x) {
      uint words[ITEM_WORDS];
      UNROLLED
      for (int word = 0; word < ITEM_WORDS; ++word) {
        words[word] = costs[x][word] | spare_bits(reach.first_candidate, word, rules.candidates);
      }
      store_costs(&pixels[strip * STRIP + x], lane, words);
    }
    local_barrier();

    // The search mostly waits for local memory. With no barrier or branch before the next row's
    // sums, the compiler fills those waits with them.
    Verdict verdicts[PIXELS_PER_ITEM];
    UNROLLED
    for (int i = 0; i < PIXELS_PER_ITEM; ++i) {
      const int x = item_id() + i * GROUP_SIZE;
      if (searches(i)) verdicts[i] = search(&pixels[x], x, textures[i], rules);
    }
    const Turn turn = sliding_turn(planes, area, y);
    advance(costs, turn, reach, false);
    advance_textures(textures, turn, column, rules.cap, false);

    UNROLLED
    for (int i = 0; i < PIXELS_PER_ITEM; ++i) {
      const int x = left + item_id() + i * GROUP_SIZE;
      if (!searches(i) || x >= area.pixels.width) continue;
      ROW(disparity, y)[area.pixels.x + x] = verdicts[i].disparity;
      if (KEEP_COSTS) ROW(winning_costs, y)[area.pixels.x + x] = verdicts[i].cost;
    }
  }
}
