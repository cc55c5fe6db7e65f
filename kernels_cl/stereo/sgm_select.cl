// Finds each pixel's winner among its sums. An item owns a pixel. One pass takes the least of each
// segment of 16 sums; after that only the two best segments are read again. Reading the sums bounds
// it.
//
// Defines: those of sgm_sums.h; GROUP_SIZE.

#include "stereo/sgm_search.h"
#include "stereo/sgm_sums.h"
#include "stereo/sgm_winner.h"

#define SEGMENT 16
#define SEGMENTS DIVIDE_UP(CANDIDATES, SEGMENT)

// A pixel's words in each volume.
typedef struct {
  GLOBAL const uint* first;
  GLOBAL const uint* second;
} Sums;

INLINE void load_segment(uint* sums, Sums own, int segment) {
  uint words[8];
  load_words(words, own.first + segment * (SEGMENT / SUMS_PER_WORD), 4);
  load_words(words + 4, BYTE_SUMS ? own.second + 4 * segment : own.first + 8 * segment + 4, 4);
  UNROLLED
  for (int i = 0; i < SEGMENT; ++i) {
    sums[i] = BYTE_SUMS ? byte_at(words[i / 4], i % 4) + byte_at(words[4 + i / 4], i % 4)
                        : words[i / 2] >> (i % 2 * 16) & 0xffffu;
    if (i >= CANDIDATES - (SEGMENTS - 1) * SEGMENT && segment == SEGMENTS - 1) sums[i] = NO_SUM;
  }
}

INLINE uint sum_at(Sums own, int candidate) {
  if ((uint)candidate >= CANDIDATES) return NO_SUM;
  if (!BYTE_SUMS) return ((GLOBAL const ushort*)own.first)[candidate];
  return ((GLOBAL const uchar*)own.first)[candidate] + ((GLOBAL const uchar*)own.second)[candidate];
}

INLINE uint count_up_to(const uint* sums, uint highest) {
  uint count = 0;
  UNROLLED
  for (int i = 0; i < SEGMENT; ++i) count += (sums[i] - (highest + 1)) >> 31;
  return count;
}

KERNEL(GROUP_SIZE)
select_winners(Search search, WinnerRules rules, GLOBAL const uint* all_sums, GLOBAL uint* winners,
               GLOBAL uint* claims) {
  const int pixels = search.size.width * search.size.height;
  const int pixel = group_x() * GROUP_SIZE + item_id();
  if (pixel >= pixels) return;
  const Sums own = {all_sums + (ulong)pixel * PIXEL_WORDS,
                    all_sums + (ulong)(pixels + pixel) * PIXEL_WORDS};

  uint sums[SEGMENT];
  uint first = 0xffffffffu, second = 0xffffffffu, third = 0xffffffffu;
  ROLLED
  for (int segment = 0; segment < hidden_count(SEGMENTS); segment += hidden_count(1)) {
    load_segment(sums, own, segment);
    uint least = sums[0];
    UNROLLED
    for (int i = 1; i < SEGMENT; ++i) least = min(least, sums[i]);
    const uint key = join_halves(segment, least);
    third = min(third, max(second, key));
    second = min(second, max(first, key));
    first = min(first, key);
  }

  load_segment(sums, own, first & 0xffffu);
  int place = SEGMENT - 1;
  UNROLLED
  for (int i = SEGMENT - 2; i >= 0; --i) place = sums[i] == first >> 16 ? i : place;
  const int candidate = (first & 0xffffu) * SEGMENT + place;

  // The winner's neighbours reach into one more segment at most. If that is the third best or
  // worse and they are close, then the second has a rival anyway.
  const uint highest = highest_rival(first >> 16, rules);
  uint close = count_up_to(sums, highest) + (third >> 16 <= highest);
  if (second >> 16 <= highest) {
    load_segment(sums, own, second & 0xffffu);
    close += count_up_to(sums, highest);
  }
  const Best best = {join_halves(candidate, first >> 16), close, sum_at(own, candidate - 1),
                     sum_at(own, candidate + 1)};
  declare_winner(search, rules, pixel, best, winners, claims);
}
