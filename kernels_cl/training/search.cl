// The search for the next feature. Several climbers each keep the best of many small changes to
// their own feature, round after round, with no word from the host.
//
// The samples were picked in proportion to their weights, so a histogram only counts, and its sums
// are the same in any order. A group tries one change on all picks. They lie granule by granule, so
// an item reads four picks in a word, and the bandwidth of the cache bounds it.

#include "training/mutate.h"

#define SEARCH_ITEMS 128
#define HISTOGRAM_COPIES 32

// Word `quad` of row g of `rows` takes granule g of four picks.
KERNEL(SEARCH_ITEMS)
gather_picks(GLOBAL const uint* samples, GLOBAL const int* gains, GLOBAL const uint4* picks,
             int quads, GLOBAL uint* rows, GLOBAL uint2* pick_gains) {
  const int quad = group_x() * SEARCH_ITEMS + item_id();
  if (quad >= quads) return;
  const uint4 pick = picks[quad];
  const ulong words = SAMPLE_BYTES / 4;
  SPARING_LOOP
  for (int word = 8 * group_y(); word < 8 * group_y() + 8; ++word) {
    const uint a = samples[pick.x * words + word], b = samples[pick.y * words + word];
    const uint c = samples[pick.z * words + word], d = samples[pick.w * words + word];
    UNROLLED
    for (int byte = 0; byte < 4; ++byte) {
      rows[(4 * word + byte) * quads + quad] =
          pair_bytes(a, c, byte) + 256 * pair_bytes(b, d, byte);
    }
  }
  if (group_y() != 0) return;
  pick_gains[quad] =
      make_uint2(gains[pick.x] + 65536u * gains[pick.z], gains[pick.y] + 65536u * gains[pick.w]);
}

// Positives, the first half of the picks, count in the low half of a word; negatives in the high.
INLINE void count_bins(LOCAL uint* counts, Feature feature, GLOBAL const uint* rows,
                       GLOBAL const uint2* pick_gains, int quads) {
  int added[4], subtracted[4];
  UNROLLED
  for (int i = 0; i < 4; ++i) {
    added[i] = granule_place(feature.pairs[i] & 0xffffu) * quads;
    subtracted[i] = granule_place(feature.pairs[i] >> 16) * quads;
  }
  const int shift = FINEST_BIN_SHIFT + feature.coarseness, lift = 1024;
  LOCAL uint* own = counts + item_id() % HISTOGRAM_COPIES;
  SPARING_LOOP
  for (int quad = item_id(); quad < quads; quad += SEARCH_ITEMS) {
    uint even = lift * 0x10001u, odd = even;
    UNROLLED
    for (int i = 0; i < 4; ++i) {
      const uint plus = rows[added[i] + quad], minus = rows[subtracted[i] + quad];
      even += (plus & 0x00ff00ffu) - (minus & 0x00ff00ffu);
      odd += ((plus >> 8) & 0x00ff00ffu) - ((minus >> 8) & 0x00ff00ffu);
    }
    const uint2 gains = pick_gains[quad];
    const uint one = 2 * quad < quads ? 1u : 65536u;
    UNROLLED
    for (int i = 0; i < 4; ++i) {
      const int value = (((i & 1 ? odd : even) >> (i / 2 * 16)) & 0xffffu) - lift;
      const int gain = ((i & 1 ? gains.y : gains.x) >> (i / 2 * 16)) & 0xffffu;
      atomic_add(own + bin_of(value, gain, shift) * HISTOGRAM_COPIES, one);
    }
  }
}

// Group (x, y) tries change x for climber y. Change 0 is none. The merit is chi-squared.
KERNEL(SEARCH_ITEMS)
try_changes(GLOBAL const Feature* climbers, uint seed, Size field, GLOBAL const uint* rows,
            GLOBAL const uint2* pick_gains, int quads, GLOBAL Feature* tried) {
  LOCAL_ARRAY uint counts[BINS * HISTOGRAM_COPIES];
  LOCAL_ARRAY Feature feature;
  const int trial = group_y() * groups_across() + group_x();
  if (item_id() == 0) {
    uint stream = random_stream(seed, trial);
    Feature own = climbers[group_y()];
    if (group_x() != 0) own = mutated(&stream, own, field);
    own.merit = 0;
    feature = own;
  }
  for (int i = item_id(); i < BINS * HISTOGRAM_COPIES; i += SEARCH_ITEMS) counts[i] = 0;
  local_barrier();
  count_bins(counts, feature, rows, pick_gains, quads);
  local_barrier();
  if (item_id() < BINS) {
    uint both = 0;
    SPARING_LOOP
    for (int copy = 0; copy < HISTOGRAM_COPIES; ++copy) {
      both += counts[item_id() * HISTOGRAM_COPIES + (copy + item_id()) % HISTOGRAM_COPIES];
    }
    const int positives = both & 0xffffu, negatives = both >> 16;
    const uint square = (positives - negatives) * (positives - negatives);
    atomic_add(&feature.merit, 8 * square / (positives + negatives + 8));
  }
  local_barrier();
  if (item_id() == 0) tried[trial] = feature;
}

// A group for each climber; of equals, the first wins.
KERNEL(SEARCH_ITEMS)
keep_best(GLOBAL const Feature* tried, int changes, GLOBAL Feature* climbers) {
  LOCAL_ARRAY uint best;
  GLOBAL const Feature* own = tried + group_x() * changes;
  if (item_id() == 0) best = 0;
  local_barrier();
  for (int i = item_id(); i < changes; i += SEARCH_ITEMS) {
    atomic_max(&best, own[i].merit * 1024 + (1023 - i));
  }
  local_barrier();
  if (item_id() == 0) climbers[group_x()] = own[1023 - best % 1024];
}

KERNEL(SEARCH_ITEMS)
bin_samples(GLOBAL const uchar* samples, GLOBAL const int* gains, int count, Feature feature,
            GLOBAL uchar* bins) {
  const int sample = group_x() * SEARCH_ITEMS + item_id();
  if (sample >= count) return;
  GLOBAL const uchar* granules = samples + (ulong)sample * SAMPLE_BYTES;
  int value = 0;
  UNROLLED
  for (int i = 0; i < 4; ++i) {
    value += granules[granule_place(feature.pairs[i] & 0xffffu)] -
             granules[granule_place(feature.pairs[i] >> 16)];
  }
  bins[sample] = bin_of(value, gains[sample], FINEST_BIN_SHIFT + feature.coarseness);
}
