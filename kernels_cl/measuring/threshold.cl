// Marks the elements that are above a level: one that is given, one that a kernel has found for
// each channel, or one for each element. Memory bandwidth bounds all three.

#include "measuring/ranks.h"

INLINE uint marks_within(const int* ranks, const int* least, int most) {
  uint marks = 0;
  UNROLLED
  for (int i = 0; i < 4; ++i)
    marks |= ranks[i] >= least[i] && ranks[i] <= most ? 0xffu << (8 * i) : 0u;
  return marks;
}

// Marks the ranks from `least` to `most`. With `per_channel`, `least` is taken from `levels`.
KERNEL(PATCH_ITEMS)
threshold(ARRAY(const uchar, image), Layout layout, int least, int most, int per_channel,
          GLOBAL const int* levels, ARRAY(uchar, result)) {
  const int x = patch_x(layout), channel = patch_channel(layout), end = patch_end_row(layout);
  const int level = per_channel ? levels[group_z() * layout.channels + channel] : least;
  const int same[4] = {level, level, level, level};
  for (int y = patch_first_row(); y < end; y += PATCH_ROW_STEP) {
    int ranks[4];
    load_ranks(image, ROW_START(image, group_z(), y), layout, x, channel, ranks);
    store_quad(result, ROW_START(result, group_z(), y), x, layout.width, layout.channels, channel,
               marks_within(ranks, same, most));
  }
}

// The least rank above a mean less `offset`. For integers that is a whole number.
INLINE int least_above(Layout layout, int mean, float offset) {
  if (!holds_floats(layout)) return mean - (int)offset + 1;
  const int level = rank_of_float(as_uint(float_of_rank(mean) - offset));
  return (max(level, -level) > RANK_OF_INFINITY ? RANK_OF_INFINITY : level) + 1;
}

// The layout has one channel: the image's lie side by side in its rows.
KERNEL(PATCH_ITEMS)
threshold_by_means(ARRAY(const uchar, image), Layout layout, ARRAY(const uchar, means),
                   float offset, ARRAY(uchar, result)) {
  const int x = patch_x(layout), end = patch_end_row(layout);
  for (int y = patch_first_row(); y < end; y += PATCH_ROW_STEP) {
    int ranks[4], least[4];
    load_ranks(image, ROW_START(image, group_z(), y), layout, x, 0, ranks);
    load_ranks(means, ROW_START(means, group_z(), y), layout, x, 0, least);
    UNROLLED
    for (int i = 0; i < 4; ++i) least[i] = least_above(layout, least[i], offset);
    store_quad(result, ROW_START(result, group_z(), y), x, layout.width, 1, 0,
               marks_within(ranks, least, RANK_OF_INFINITY));
  }
}
