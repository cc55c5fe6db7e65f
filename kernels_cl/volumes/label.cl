// Connected components of a volume, by union-find over runs. An item owns a word of 32 voxels of a
// row, and its runs, of which there are at most 16. Run r of word w is node 16w + r, so the least
// node of a component holds its first voxel. Chains of dependent loads and atomics bound it.
//
// Defines: GROUP_SIZE, CONNECTIVITY.

#include "imaging/bit_mask.h"
#include "imaging/group_sum.h"
#include "imaging/wide_sum.h"
#include "prelude/arrays.h"

#define RUNS 16
#define NUMBERED 0x80000000u  // A root then holds its label, or 0 if it is too small.
#define ROWS_MEASURED 4       // By one item, so that a large component's runs share their atomics.

typedef struct {
  Size size;
  int depth, words;
} Volume;

typedef struct {
  int column, y, z;
} Place;

typedef struct {
  uint least[3], greatest[3], area;
  uint sums[3][2];
} Record;

INLINE int own_word(void) {
  return group_x() * GROUP_SIZE + item_id();
}

INLINE Place place_of(Volume volume, int word) {
  const uint across = words_across(volume.size), row = (uint)word / across,
             z = row / (uint)volume.size.height;
  const Place place = {word - (int)(row * across), (int)(row - z * volume.size.height), (int)z};
  return place;
}

INLINE uint run_starts(uint bits) {
  return bits & ~(bits << 1);
}

INLINE uint first_run(uint bits) {
  return bits & ~(bits + (bits & (0u - bits)));
}

// The node of the run that holds this bit.
INLINE uint node_at(int word, uint bits, int bit) {
  return RUNS * word + popcount(run_starts(bits) << (31 - bit)) - 1;
}

KERNEL(GROUP_SIZE)
pack_volume(ARRAY(const uchar, mask), Volume volume, GLOBAL uint* words, GLOBAL uint* parents,
            GLOBAL uint* areas, int least_area) {
  const int word = own_word();
  if (word >= volume.words) return;
  const Place place = place_of(volume, word);
  const uint row = mask_offset + place.z * mask_slice_pitch + place.y * mask_pitch;
  const uint bits = words[word] = pack_word(mask, row, place.column, volume.size.width, false);
  const uint first = RUNS * word, end = first + popcount(run_starts(bits));
  SPARING_LOOP
  for (uint node = first; node < end; ++node) {
    parents[node] = node;
    if (least_area > 1) areas[node] = 0;
  }
}

// It ends, because a parent is always below its child. Each node on the way skips a generation.
INLINE uint root_of(GLOBAL uint* parents, uint node) {
  uint parent = read_contended(parents + node);
  while (parent != node) {
    const uint above = read_contended(parents + parent);
    if (above != parent) atomic_min(parents + node, above);
    node = parent;
    parent = above;
  }
  return node;
}

INLINE void unite(GLOBAL uint* parents, uint a, uint b) {
  while (true) {
    a = root_of(parents, a);
    b = root_of(parents, b);
    if (a == b) return;
    const uint higher = max(a, b);
    b = min(a, b);
    a = atomic_min(parents + higher, b);
    if (a == higher) return;
  }
}

// With the runs of an earlier row's word. With `slants`, voxels a step to either side touch too.
INLINE void join_row(GLOBAL const uint* words, GLOBAL uint* parents, int word, uint bits, int other,
                     bool slants, bool has_left, bool has_right) {
  const uint theirs = words[other];
  ROLLED
  for (int shift = slants ? -1 : 0; shift <= (slants ? 1 : 0); shift += hidden_count(1)) {
    // A slanted pair counts only if neither has a voxel straight across.
    const uint moved = shift == 0  ? theirs
                       : shift < 0 ? (theirs & ~bits) << 1
                                   : (theirs & ~bits) >> 1;
    for (uint meets = run_starts(bits & moved & (shift == 0 ? ~0u : ~theirs)); meets != 0;
         meets &= meets - 1) {
      const int bit = lowest_bit(meets);
      unite(parents, node_at(word, bits, bit), node_at(other, theirs, bit + shift));
    }
  }
  if (slants && has_left && (bits & ~theirs & 1) != 0 && words[other - 1] >> 31 != 0)
    unite(parents, RUNS * word, node_at(other - 1, words[other - 1], 31));
  if (slants && has_right && (bits & ~theirs) >> 31 != 0 && (words[other + 1] & 1) != 0)
    unite(parents, node_at(word, bits, 31), RUNS * (other + 1));
}

// The grid's second axis takes the earlier rows in turn: above, before, and the two between.
KERNEL(GROUP_SIZE) join_volume(Volume volume, GLOBAL const uint* words, GLOBAL uint* parents) {
  const int word = own_word(), turn = group_y();
  const uint bits = word < volume.words ? words[word] : 0;
  if (bits == 0) return;
  const Place place = place_of(volume, word);
  const int across = words_across(volume.size);
  if (turn == 0 && place.column > 0 && (bits & 1) != 0 && words[word - 1] >> 31 != 0)
    unite(parents, RUNS * word, node_at(word - 1, words[word - 1], 31));
  const int dy = turn == 1 ? 0 : turn == 3 ? 1 : -1, dz = turn == 0 ? 0 : -1;
  if ((uint)(place.y + dy) >= (uint)volume.size.height || place.z + dz < 0) return;
  join_row(words, parents, word, bits, word + (dz * volume.size.height + dy) * across,
           CONNECTIVITY > (turn < 2 ? 6 : 18), place.column > 0, place.column + 1 < across);
}

// Points each run at its root. Where small components are dropped, it sums their areas too.
KERNEL(GROUP_SIZE)
flatten_volume(Volume volume, GLOBAL const uint* words, GLOBAL uint* parents, GLOBAL uint* areas,
               int least_area) {
  const int word = own_word();
  uint node = RUNS * word;
  for (uint bits = word < volume.words ? words[word] : 0; bits != 0;
       bits &= ~first_run(bits), ++node) {
    const uint root = root_of(parents, node);
    if (root != node) atomic_min(parents + node, root);
    if (least_area > 1 && read_contended(areas + root) < (uint)least_area)
      atomic_add(areas + root, popcount(first_run(bits)));
  }
}

// A bit for each of the word's runs that is a root, and above those for each that gets a label.
INLINE uint roots_in(Volume volume, GLOBAL const uint* words, GLOBAL const uint* parents,
                     GLOBAL const uint* areas, int least_area) {
  const int word = own_word(), runs = word < volume.words ? popcount(run_starts(words[word])) : 0;
  uint roots = 0;
  SPARING_LOOP
  for (int run = 0; run < runs; ++run) {
    const uint node = RUNS * word + run;
    if (parents[node] == node)
      roots |= (least_area <= 1 || areas[node] >= (uint)least_area ? 0x10001u : 1u) << run;
  }
  return roots;
}

LANE_KERNEL(GROUP_SIZE)
count_roots(Volume volume, GLOBAL const uint* words, GLOBAL const uint* parents,
            GLOBAL const uint* areas, int least_area, GLOBAL uint* counts) {
  LOCAL_ARRAY uint scratch[GROUP_SIZE];
  const uint own = popcount(roots_in(volume, words, parents, areas, least_area) >> 16);
  const uint up_to = group_running_sum(scratch, GROUP_SIZE, own);
  if (item_id() == GROUP_SIZE - 1) counts[group_x()] = up_to;
}

// One group turns each count into the sum of those before it, and puts the total after them.
LANE_KERNEL(GROUP_SIZE) sum_counts(GLOBAL uint* counts, int length) {
  LOCAL_ARRAY uint scratch[GROUP_SIZE];
  const int share = DIVIDE_UP(length, GROUP_SIZE), first = item_id() * share,
            end = min(first + share, length);
  uint own = 0;
  SPARING_LOOP
  for (int i = first; i < end; ++i) own += counts[i];
  uint before = group_running_sum(scratch, GROUP_SIZE, own) - own;
  SPARING_LOOP
  for (int i = first; i < end; ++i) {
    const uint count = counts[i];
    counts[i] = before;
    before += count;
  }
  if (item_id() == GROUP_SIZE - 1) counts[length] = before;
}

// Of some runs in one slice.
typedef struct {
  uint left, top, right, bottom, area, sum_x, sum_y;
} Tally;

INLINE Tally tally_of(Place place, uint run) {
  const uint left = 32 * place.column + lowest_bit(run), area = popcount(run), y = place.y;
  const Tally tally = {left,    y, left + area - 1, y, area, area * left + area * (area - 1) / 2,
                       area * y};
  return tally;
}

// Each root takes its label, and starts its record with its own run.
LANE_KERNEL(GROUP_SIZE)
number_roots(Volume volume, GLOBAL const uint* words, GLOBAL uint* parents,
             GLOBAL const uint* areas, int least_area, GLOBAL const uint* counts,
             GLOBAL Record* records) {
  LOCAL_ARRAY uint scratch[GROUP_SIZE];
  const int word = own_word();
  uint roots = roots_in(volume, words, parents, areas, least_area);
  const uint own = popcount(roots >> 16);
  uint label = counts[group_x()] + group_running_sum(scratch, GROUP_SIZE, own) - own;
  const Place place = place_of(volume, word);
  uint node = RUNS * word;
  for (uint bits = roots != 0 ? words[word] : 0; bits != 0;
       bits &= ~first_run(bits), ++node, roots >>= 1) {
    if ((roots & 1) == 0) continue;
    parents[node] = NUMBERED | ((roots & 0x10000u) != 0 ? label + 1 : 0);
    if ((roots & 0x10000u) == 0) continue;
    const Tally tally = tally_of(place, first_run(bits));
    GLOBAL Record* record = records + label++;
    record->least[0] = tally.left;
    record->greatest[0] = tally.right;
    record->least[1] = record->greatest[1] = place.y;
    record->least[2] = record->greatest[2] = place.z;
    record->area = tally.area;
    record->sums[0][0] = tally.sum_x;
    record->sums[1][0] = tally.sum_y;
    record->sums[2][0] = tally.area * place.z;
    record->sums[0][1] = record->sums[1][1] = record->sums[2][1] = 0;
  }
}

INLINE uint label_of(GLOBAL const uint* parents, uint node) {
  const uint parent = parents[node];
  return (parent >= NUMBERED ? parent : parents[parent]) - NUMBERED;
}

INLINE void add_tally(GLOBAL Record* record, Tally tally, uint z) {
  atomic_min(record->least, tally.left);
  atomic_min(record->least + 1, tally.top);
  atomic_max(record->greatest, tally.right);
  atomic_max(record->greatest + 1, tally.bottom);
  atomic_max(record->greatest + 2, z);
  atomic_add(&record->area, tally.area);
  add_wide(record->sums[0], tally.sum_x);
  add_wide(record->sums[1], tally.sum_y);
  add_wide(record->sums[2], tally.area * z);
}

// An item owns a word's column in ROWS_MEASURED rows of a slice.
KERNEL(GROUP_SIZE)
measure_volume(Volume volume, GLOBAL const uint* words, GLOBAL const uint* parents,
               GLOBAL Record* records) {
  const int across = words_across(volume.size), height = volume.size.height;
  const Volume bands = {{volume.size.width, DIVIDE_UP(height, ROWS_MEASURED)}, volume.depth, 0};
  Place place = place_of(bands, own_word());
  if (place.z >= volume.depth) return;
  const int end = min(ROWS_MEASURED * (place.y + 1), height);
  uint held = 0;
  Tally sum = tally_of(place, 1);
  for (place.y *= ROWS_MEASURED; place.y < end; place.y += hidden_count(1)) {
    const int word = (place.z * height + place.y) * across + place.column;
    uint node = RUNS * word;
    for (uint bits = words[word]; bits != 0; bits &= ~first_run(bits), ++node) {
      const uint label = parents[node] < NUMBERED ? label_of(parents, node) : 0;
      if (label == 0) continue;
      const Tally own = tally_of(place, first_run(bits));
      if (label == held) {
        const Tally both = {min(sum.left, own.left),   sum.top,
                            max(sum.right, own.right), own.bottom,
                            sum.area + own.area,       sum.sum_x + own.sum_x,
                            sum.sum_y + own.sum_y};
        sum = both;
        continue;
      }
      if (held != 0) add_tally(records + (held - 1), sum, place.z);
      held = label;
      sum = own;
    }
  }
  if (held != 0) add_tally(records + (held - 1), sum, place.z);
}

// An item owns four voxels, one in each of four words that follow one another.
KERNEL(GROUP_SIZE)
write_labels(Volume volume, GLOBAL const uint* words, GLOBAL const uint* parents,
             ARRAY(int, labels)) {
  const int bit = item_id() % 32, first = (group_x() * (GROUP_SIZE / 32) + item_id() / 32) * 4;
  int found[4];
  UNROLLED
  for (int i = 0; i < 4; ++i) {
    const uint bits = first + i < volume.words ? words[first + i] : 0;
    found[i] = (bits >> bit & 1) != 0 ? label_of(parents, node_at(first + i, bits, bit)) : 0;
  }
  Place place = place_of(volume, first);
  UNROLLED
  for (int i = 0; i < 4; ++i) {
    const int x = 32 * place.column + bit;
    if (place.z < volume.depth && x < volume.size.width)
      ARRAY_ROW(labels, place.z, place.y)[x] = found[i];
    if (++place.column < words_across(volume.size)) continue;
    place.column = 0;
    place.y = place.y + 1 < volume.size.height ? place.y + 1 : 0;
    place.z += place.y == 0;
  }
}
