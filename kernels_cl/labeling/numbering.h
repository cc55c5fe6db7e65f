// Gives the components their labels, in two launches. The words are cut into at most MOST_CHUNKS
// chunks: the first launch counts each chunk's roots, and the second numbers them from the counts
// of the chunks before. So no group waits for another.

#include "imaging/group_sum.h"

// Set in a root's parent once that holds its label. Label 0 is for a component too small.
#define NUMBERED 0x80000000u

// Links each piece straight to its component's root. `pieces` then marks only those roots: in its
// low half the ones that are kept, and in its high half the ones that are too small.
INLINE void mark_roots(Size size, int chunk_words, GLOBAL uint* parents, GLOBAL uint* pieces,
                       GLOBAL const uint* areas, uint least_area, LOCAL uint* count,
                       GLOBAL Record* records) {
  // The host fetches this many records before it knows how many are in use.
  if (group_x() == 0) empty_record(&records[item_id()], 0);
  if (item_id() == 0) *count = 0;
  local_barrier();

  const Forest forest = forest_of(parents, size);
  const int end = min((group_x() + 1) * chunk_words, (int)forest.plane - 1);
  for (int word = group_x() * chunk_words + item_id(); word < end; word += TILE_ITEMS) {
    const uint marked = pieces[word];
    if (marked == 0) continue;
    uint roots = 0;
    for (uint rest = marked; rest != 0; rest &= rest - 1) {
      const int k = lowest_bit(rest);
      const uint node = first_node_of(word) + k;
      const uint root = find_root(forest, node);
      if (root != node) {
        atomic_min(&parents[slot_of(forest, node)], root);
      } else {
        const bool kept = least_area <= 1 || areas[slot_of(forest, node)] >= least_area;
        roots |= 1u << (kept ? k : k + MOST_RUNS);
      }
    }
    pieces[word] = roots;
    if ((roots & 0xffffu) != 0) atomic_add(count, (uint)popcount(roots & 0xffffu));
  }
}

// Also empties each component's record, and puts their number in the area of record 0. The group
// may still be adding to `before_chunk`.
INLINE void number_roots(Size size, int chunk_words, GLOBAL uint* parents,
                         GLOBAL const uint* pieces, LOCAL uint* scratch,
                         LOCAL const uint* before_chunk, GLOBAL Record* records, uint capacity) {
  const Forest forest = forest_of(parents, size);
  const int first = group_x() * chunk_words + item_id() * (chunk_words / TILE_ITEMS);
  const int end = min(first + chunk_words / TILE_ITEMS, (int)forest.plane - 1);
  uint own = 0;
  for (int word = first; word < end; ++word) own += popcount(pieces[word] & 0xffffu);
  uint label = group_running_sum(scratch, TILE_ITEMS, own) - own;
  label += *before_chunk;

  for (int word = first; word < end; ++word) {
    for (uint roots = pieces[word]; roots != 0; roots &= roots - 1) {
      const int mark = lowest_bit(roots);
      const bool kept = mark < MOST_RUNS;
      if (kept && ++label < capacity) empty_record(&records[label], 0);
      parents[slot_of(forest, first_node_of(word) + mark % MOST_RUNS)] =
          NUMBERED | (kept ? label : 0);
    }
  }
  if (group_x() == groups_across() - 1 && item_id() == TILE_ITEMS - 1) empty_record(records, label);
}

KERNEL(TILE_ITEMS)
count_components(Size size, int chunk_words, GLOBAL uint* parents, GLOBAL uint* pieces,
                 GLOBAL const uint* areas, uint least_area, GLOBAL uint* chunk_counts,
                 GLOBAL Record* records) {
  LOCAL_ARRAY uint count;
  mark_roots(size, chunk_words, parents, pieces, areas, least_area, &count, records);
  local_barrier();
  if (item_id() == 0) chunk_counts[group_x()] = count;
}

LANE_KERNEL(TILE_ITEMS)
number_components(Size size, int chunk_words, GLOBAL uint* parents, GLOBAL const uint* pieces,
                  GLOBAL const uint* chunk_counts, GLOBAL Record* records, uint capacity) {
  LOCAL_ARRAY uint scratch[TILE_ITEMS];
  LOCAL_ARRAY uint before_chunk;
  if (item_id() == 0) before_chunk = 0;
  local_barrier();

  uint earlier = 0;
  for (int chunk = item_id(); chunk < group_x(); chunk += TILE_ITEMS)
    earlier += chunk_counts[chunk];
  if (earlier != 0) atomic_add(&before_chunk, earlier);
  number_roots(size, chunk_words, parents, pieces, scratch, &before_chunk, records, capacity);
}

// Both in one launch, for a mask of one chunk.
LANE_KERNEL(TILE_ITEMS)
count_and_number_components(Size size, int chunk_words, GLOBAL uint* parents, GLOBAL uint* pieces,
                            GLOBAL const uint* areas, uint least_area, GLOBAL Record* records,
                            uint capacity) {
  LOCAL_ARRAY uint scratch[TILE_ITEMS];
  LOCAL_ARRAY uint count, before_chunk;
  if (item_id() == 0) before_chunk = 0;
  mark_roots(size, chunk_words, parents, pieces, areas, least_area, &count, records);
  global_barrier();
  number_roots(size, chunk_words, parents, pieces, scratch, &before_chunk, records, capacity);
}

// Follows a run's parent, which is its piece, to the root and on to the label.
INLINE uint label_of(Forest forest, uint link) {
  if (link < NUMBERED) link = forest.parents[slot_of(forest, link)];
  if (link < NUMBERED) link = forest.parents[slot_of(forest, link)];
  return link - NUMBERED;
}
