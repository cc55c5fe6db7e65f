// The tally of each channel of an image, in two passes: the extremes set the fixed point in which
// the sums are made. Memory bandwidth bounds both.

#include "measuring/tally.h"

KERNEL(256) clear_words(GLOBAL uint* words, uint count) {
  const uint i = (uint)group_x() * 256 + item_id();
  if (i < count) words[i] = 0;
}

#define own_tally(tallies, layout) \
  ((tallies) + (group_z() * (layout).channels + patch_channel(layout)) * TALLY_WORDS)

// Raises two neighbouring words to the greatest of the group's values.
INLINE void raise_for_group(GLOBAL uint* words, LOCAL uint* greatest, uint first, uint second) {
  if (item_id() < 2) greatest[item_id()] = 0;
  local_barrier();
  if (first > read_contended_local(&greatest[0])) atomic_max(&greatest[0], first);
  if (second > read_contended_local(&greatest[1])) atomic_max(&greatest[1], second);
  local_barrier();
  if (item_id() < 2) raise_word(words + item_id(), greatest[item_id()]);
}

KERNEL(PATCH_ITEMS) find_extremes(ARRAY(const uchar, image), Layout layout, GLOBAL uint* tallies) {
  LOCAL_ARRAY uint greatest[2];
  const int x = patch_x(layout), channel = patch_channel(layout), end = patch_end_row(layout);
  Extremes extremes = {0, 0};
  for (int y = patch_first_row(); y < end; y += PATCH_ROW_STEP) {
    int ranks[4];
    load_ranks(image, ROW_START(image, group_z(), y), layout, x, channel, ranks);
    UNROLLED
    for (int i = 0; i < 4; ++i) widen_extremes(&extremes, layout, ranks[i]);
  }
  raise_for_group(own_tally(tallies, layout) + TALLY_HIGHEST, greatest, extremes.highest,
                  extremes.lowest);
}

LANE_KERNEL(PATCH_ITEMS)
sum_heights(ARRAY(const uchar, image), Layout layout, GLOBAL uint* tallies) {
  LOCAL_ARRAY uint greatest[2];
  GROUP_TOTAL_SCRATCH(scratch, PATCH_ITEMS);
  GLOBAL uint* tally = own_tally(tallies, layout);
  const Range range = range_of(tally, layout);
  const int x = patch_x(layout), channel = patch_channel(layout), end = patch_end_row(layout);
  Sums sums = {0, 0, 0, 0};
  uint first_highest = 0, first_lowest = 0;
  for (int y = patch_first_row(); y < end; y += PATCH_ROW_STEP) {
    int ranks[4];
    load_ranks(image, ROW_START(image, group_z(), y), layout, x, channel, ranks);
    UNROLLED
    for (int i = 0; i < 4; ++i) {
      if (x + i >= layout.width) continue;
      add_to_sums(&sums, range, layout, ranks[i]);
      const uint place = ~(uint)(y * layout.width + x + i);
      if (ranks[i] == range.highest) first_highest = max(first_highest, place);
      if (ranks[i] == range.lowest) first_lowest = max(first_lowest, place);
    }
  }
  raise_for_group(tally + TALLY_FIRST_HIGHEST, greatest, first_highest, first_lowest);
  add_group_total(tally + TALLY_COUNT, scratch, PATCH_ITEMS, sums.count);
  local_barrier();
  add_group_total(tally + TALLY_SUM, scratch, PATCH_ITEMS, (long)sums.sum);
  local_barrier();
  add_group_total(tally + TALLY_LOW_SQUARES, scratch, PATCH_ITEMS, (long)sums.low_squares);
  local_barrier();
  add_group_total(tally + TALLY_HIGH_SQUARES, scratch, PATCH_ITEMS, (long)sums.high_squares);
}
