// From joined runs to numbered components, their statistics, and the image of labels.
//
// An item holds one word. Atomics on one address take turns, so statistics are summed in three
// steps: a team first adds up its leading component in registers, the group collects all in a
// small table in local memory, and only the table's entries reach global memory. Writing the labels
// bounds the last kernel on a large image.

#include "labeling/runs.h"

#include "labeling/records.h"

#include "labeling/numbering.h"

#define LOCAL_PLANE (TILE_ITEMS + 1)  // Odd, so that a word's runs lie in different banks.

// Direct-mapped, with an entry for each item to empty and to send on. Key 0 is a free entry.
typedef struct {
  uint key;
  Tally tally;
} Entry;

// Where the sums go: to records by label, or, before there are labels, to areas by root.
typedef struct {
  bool by_label;
  Forest forest;
  GLOBAL uint* areas;
  GLOBAL Record* records;
  uint capacity;
} Totals;

INLINE uint parent_of(Totals totals, uint node) {
  GLOBAL uint* parent = totals.forest.parents + slot_of(totals.forest, node);
  return totals.by_label ? *parent : read_contended(parent);
}

INLINE uint key_of(Totals totals, uint parent) {
  return totals.by_label ? label_of(totals.forest, parent) : find_root(totals.forest, parent);
}

INLINE void add_to_totals(Totals totals, uint key, Tally tally) {
  if (!totals.by_label) {
    atomic_add(&totals.areas[slot_of(totals.forest, key)], AREA_OF(tally));
  } else if (key < totals.capacity) {
    add_to_record(&totals.records[key], tally);
  }
}

INLINE void collect(LOCAL Entry* table, Totals totals, uint key, Tally tally) {
  if (key == 0) return;
  LOCAL Entry* entry = &table[key * 0x9e3779b1u >> 24];
  const uint holder = atomic_cmpxchg(&entry->key, 0u, key);
  if (holder == 0 || holder == key) {
    add_to_tally(&entry->tally, tally);
  } else {
    add_to_totals(totals, key, tally);
  }
}

// Leaves the key of each of the item's runs in `keys`.
INLINE void measure_word(uint bits, uint word, Totals totals, LOCAL uint* keys, LOCAL Entry* table,
                         LOCAL uint* scratch) {
  table[item_id()].key = 0;
  table[item_id()].tally = tally_of(0);
  const int runs = popcount(run_starts(bits));
  // The parents first, as those loads overlap; then most runs have the parent of the run before.
  for (int k = 0; k < runs; ++k)
    keys[k * LOCAL_PLANE + item_id()] = parent_of(totals, first_node_of(word) + k);
  uint leader = 0xffffffffu, last_parent = OUTSIDE, last_key = 0;
  for (int k = 0; k < runs; ++k) {
    const uint parent = keys[k * LOCAL_PLANE + item_id()];
    if (parent != last_parent) last_key = key_of(totals, parent);
    last_parent = parent;
    keys[k * LOCAL_PLANE + item_id()] = last_key;
    if (last_key != 0) leader = min(leader, last_key);
  }
  local_barrier();

  // The least key belongs to the component that started first, which is most often the largest.
  leader = lane_min(scratch, leader);
  uint led = 0;
  for (int k = 0; k < runs; ++k) {
    const uint key = keys[k * LOCAL_PLANE + item_id()];
    const uint run = first_run(bits);
    bits ^= run;
    if (key == leader) {
      led |= run;
    } else {
      collect(table, totals, key, tally_of(run));
    }
  }
  const Tally team = team_tally(scratch, tally_of(led));
  if (lane_id() == 0 && AREA_OF(team) != 0) collect(table, totals, leader, team);
  local_barrier();
}

INLINE void send_table(LOCAL const Entry* table, Totals totals) {
  if (table[item_id()].key != 0)
    add_to_totals(totals, table[item_id()].key, table[item_id()].tally);
}

// Runs only for a least area, which must be known before any label is given.
LANE_KERNEL(TILE_ITEMS)
measure_areas(GLOBAL const uint* words, Size size, GLOBAL uint* parents, GLOBAL uint* areas) {
  LANE_SCRATCH(scratch, TILE_ITEMS);
  LOCAL_ARRAY uint roots[MOST_RUNS * LOCAL_PLANE];
  LOCAL_ARRAY Entry table[TILE_ITEMS];
  const Totals totals = {false, forest_of(parents, size), areas, 0, 0};
  measure_word(has_word(size) ? words[own_word(size)] : 0, own_word(size), totals, roots, table,
               scratch);
  send_table(table, totals);
}

// An item takes four pixels of every fourth row, so that a team writes consecutive pixels.
INLINE void write_labels(LOCAL const uint* tile_words, LOCAL const uint* run_labels, Size size,
                         IMAGE(uint, labels)) {
  const int across = item_id() % (TILE_WIDTH / 4) * 4;
  const int x = group_x() * TILE_WIDTH + across;
  const int rows = x < size.width ? min(size.height - group_y() * TILE_ROWS, TILE_ROWS) : 0;
  const bool as_quad = (labels_offset | labels_pitch) % 4 == 0 && x + 4 <= size.width;
  for (int row = item_id() / (TILE_WIDTH / 4); row < rows; row += 4) {
    const int holder = row * TILE_WORDS + across / 32;
    const uint word = tile_words[holder];
    uint values[4];
    UNROLLED
    for (int i = 0; i < 4; i += 2) {
      // Two pixels side by side hold at most one run.
      const int bit = across % 32 + i;
      const uint label = run_labels[max(run_at(word, bit + 1), 0) * LOCAL_PLANE + holder];
      values[i] = (word >> bit & 1) != 0 ? label : 0;
      values[i + 1] = (word >> bit & 2) != 0 ? label : 0;
    }
    GLOBAL uint* pixels = ROW(labels, group_y() * TILE_ROWS + row) + x;
    if (as_quad) {
      *(GLOBAL uint4*)pixels = make_uint4(values[0], values[1], values[2], values[3]);
      continue;
    }
    UNROLLED
    for (int i = 0; i < 4; ++i) {
      if (x + i < size.width) pixels[i] = values[i];
    }
  }
}

LANE_KERNEL(TILE_ITEMS)
measure_components(GLOBAL const uint* words, Size size, GLOBAL uint* parents,
                   GLOBAL Record* records, uint capacity, int writes_labels, IMAGE(uint, labels)) {
  LANE_SCRATCH(scratch, TILE_ITEMS);
  LOCAL_ARRAY uint run_labels[MOST_RUNS * LOCAL_PLANE];
  LOCAL_ARRAY Entry table[TILE_ITEMS];
  LOCAL_ARRAY uint tile_words[TILE_ITEMS];
  const Totals totals = {true, forest_of(parents, size), 0, records, capacity};
  const uint bits = tile_words[item_id()] = has_word(size) ? words[own_word(size)] : 0;
  measure_word(bits, own_word(size), totals, run_labels, table, scratch);

  send_table(table, totals);
  if (writes_labels)
    write_labels(tile_words, run_labels, size, labels, labels_offset, labels_pitch);
}
