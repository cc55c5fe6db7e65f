// Otsu's level: the split of a histogram with the greatest variance between its two classes.
//
// That peak is so flat that floats would miss it by several levels of a 16-bit image, and kernels
// have no doubles. So splits are compared exactly, in integers of up to seven words. A group takes
// a histogram, and an item `bins` / GROUP_SIZE neighbouring bins of it.

#include "measuring/tally.h"

#define GROUP_SIZE 256

// The pixels up to some bin, and the sum of their bins.
typedef struct {
  uint count;
  ulong moment;
} Class;

INLINE void multiply_words(const uint* a, int a_words, const uint* b, int b_words, uint* product) {
  UNROLLED
  for (int i = 0; i < a_words; ++i) {
    uint carry = 0;
    UNROLLED
    for (int j = 0; j < b_words; ++j) {
      const ulong sum = (ulong)a[i] * b[j] + (i > 0 ? product[i + j] : 0u) + carry;
      product[i + j] = (uint)sum;
      carry = (uint)(sum >> 32);
    }
    product[i + b_words] = carry;
  }
}

// The variance is in proportion to gap^2 / weight, where the gap is all.moment * lower.count -
// lower.moment * all.count, and the weight the product of the classes' counts. This is one split's
// gap^2 times the other's weight.
INLINE void cross_product(Class all, Class lower, uint other_count, uint* product) {
  const long low =
      (long)((ulong)(uint)all.moment * lower.count) - (long)((ulong)(uint)lower.moment * all.count);
  const long high = (long)((ulong)(uint)(all.moment >> 32) * lower.count) -
                    (long)((ulong)(uint)(lower.moment >> 32) * all.count) + (low >> 32);
  const uint gap[3] = {(uint)low, (uint)high, (uint)(high >> 32)};
  const ulong weight = (ulong)other_count * (all.count - other_count);
  const uint weight_words[2] = {(uint)weight, (uint)(weight >> 32)};
  uint square[6];
  multiply_words(gap, 3, gap, 3, square);
  multiply_words(square, 5, weight_words, 2, product);
}

// A class with no pixels stands for no split.
INLINE bool splits_better(Class all, Class lower, Class rival) {
  if (lower.count == 0 || rival.count == 0) return lower.count != 0;
  uint ours[7], theirs[7];
  cross_product(all, lower, rival.count, ours);
  cross_product(all, rival, lower.count, theirs);
  bool is_greater = false;
  UNROLLED
  for (int i = 0; i < 7; ++i) is_greater = ours[i] == theirs[i] ? is_greater : ours[i] > theirs[i];
  return is_greater;
}

// By bisection, since a later rank never has an earlier bin.
INLINE int least_rank_beyond(int bin, Range range, Layout layout) {
  const int shift = bin_shift_of(range, layout);
  int within = range.lowest;
  for (uint rest = (uint)range.highest - (uint)range.lowest; rest > 1; rest -= rest / 2) {
    const int rank = (int)((uint)within + rest / 2);
    if (height_in(range, layout, rank) >> shift <= (uint)bin) within = rank;
  }
  return within + 1;
}

// Writes the least rank of the upper class. The bins are those of counting.cl: `by_range` of the
// tallies, or else by value from `first_value`. With no split, the level is 0, as in OpenCV.
KERNEL(GROUP_SIZE)
find_otsu_levels(GLOBAL const uint* histograms, int bins, int first_value, int by_range,
                 Layout layout, GLOBAL const uint* tallies, GLOBAL int* levels) {
  LOCAL_ARRAY uint class_counts[GROUP_SIZE];
  LOCAL_ARRAY ulong class_moments[GROUP_SIZE];
  LOCAL_ARRAY int last_bins[GROUP_SIZE];
  const uint which = group_z() * groups_across() + group_x();
  GLOBAL const uint* counts = histograms + which * bins;
  const int item = item_id(), first = item * (bins / GROUP_SIZE), end = first + bins / GROUP_SIZE;

  Class own = {0, 0};
  for (int bin = first; bin < end; ++bin) {
    own.count += counts[bin];
    own.moment += (ulong)counts[bin] * (uint)bin;
  }
  class_counts[item] = own.count;
  class_moments[item] = own.moment;
  local_barrier();
  Class all = {0, 0}, lower = {0, 0};
  for (int other = 0; other < hidden_count(GROUP_SIZE); ++other) {
    if (other == item) lower = all;
    all.count += class_counts[other];
    all.moment += class_moments[other];
  }
  local_barrier();

  Class best = {0, 0};
  int best_bin = 0;
  for (int bin = first; bin < (own.count > 0 ? end : 0); ++bin) {
    const uint count = counts[bin];
    lower.count += count;
    lower.moment += (ulong)count * (uint)bin;
    if (count > 0 && lower.count < all.count && splits_better(all, lower, best)) {
      best = lower;
      best_bin = bin;
    }
  }

  // Of equal splits the lowest wins.
  for (int distance = 1; distance < hidden_count(GROUP_SIZE); distance *= 2) {
    class_counts[item] = best.count;
    class_moments[item] = best.moment;
    last_bins[item] = best_bin;
    local_barrier();
    if ((item & (2 * distance - 1)) == 0) {
      const Class later = {class_counts[item + distance], class_moments[item + distance]};
      if (splits_better(all, later, best)) {
        best = later;
        best_bin = last_bins[item + distance];
      }
    }
    local_barrier();
  }

  if (item == 0) {
    int least = first_value + best_bin + 1;
    if (by_range && best.count > 0)
      least = least_rank_beyond(best_bin, range_of(tallies + which * TALLY_WORDS, layout), layout);
    levels[which] = best.count > 0 ? least : 1;
  }
  closing_barrier();
}
