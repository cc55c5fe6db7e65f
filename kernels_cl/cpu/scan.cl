// A Haar or an LBP cascade on a CPU; a variant of faces/scan.cl, with the same tiles and tables.
//
// An item takes a tile. Neighbouring windows read neighbouring words of its table, so a Haar node
// is tried on 16 windows at once for as long as several of them live. The last survivors, and LBP
// windows, go one by one. Unaligned loads from the first cache bound it.

#include "cpu/vectors.h"
#include "faces/scan_job.h"

// With fewer windows alive than this, a vector costs more than it saves.
#define FEWEST_FOR_A_VECTOR (LBP ? WIDTH + 1 : 2)

#define ENTRIES_AT(address) VECTOR_IN(LOCAL, uint16, address)

typedef union {
  float16 vector;
  float each[WIDTH];
} Factors;

// Turns the rows' sums into the integral.
INLINE void sum_down(LOCAL uint* table, Layout layout) {
  for (int x = 0; x < layout.pitch; ++x) table[x] = 0;
  const int whole = layout.pitch / WIDTH * WIDTH;
  for (int y = 1; y <= layout.pixels.height; ++y) {
    LOCAL uint* row = table + y * layout.pitch;
    ROLLED
    for (int x = 0; x < whole; x += WIDTH)
      ENTRIES_AT(row + x) += ENTRIES_AT(row - layout.pitch + x);
    ROLLED
    for (int x = whole; x < layout.pitch; ++x) row[x] += row[x - layout.pitch];
  }
}

// Leaves the integrals in `table`, and each window's contrast factor in `factors`.
INLINE void prepare_tile(LOCAL uint* table, Layout layout, GLOBAL const uint4* pixels, int pitch,
                         Job job, int rows, Factors* factors) {
  const Rect inside = inside_border(job.window);
  uint squares[TILE_COLUMNS * MOST_ROWS];
  if (!LBP) {
    sum_rows(table, layout, pixels, pitch, true);
    sum_down(table, layout);
    for (int y = 0; y < rows; ++y) {
      LOCAL const uint* corner = table + corner_of(layout, y * TILE_COLUMNS);
      for (int x = 0; x < TILE_COLUMNS; ++x) {
        squares[y * TILE_COLUMNS + x] = sum_inside(corner + x, layout, inside);
      }
    }
  }
  sum_rows(table, layout, pixels, pitch, false);
  if (job.tilted_at > 0) {
    sum_diagonals(table, layout, -1, table + job.tilted_at);
    sum_diagonals(table, layout, 1, table + job.tilted_at);
  }
  sum_down(table, layout);
  for (int first = 0; first < rows * TILE_COLUMNS; first += WIDTH) {
    LOCAL const uint* corner = table + corner_of(layout, first);
    for (int i = 0; i < WIDTH; ++i) {
      factors[first / WIDTH].each[i] =
          LBP ? 0.0f
              : contrast_factor(inside.width * inside.height,
                                sum_inside(corner + i, layout, inside), squares[first + i]);
    }
  }
}

INLINE float16 rectangle_sums(LOCAL const uint* corner, uint added, uint taken) {
  return convert_float16(
      as_int16(ENTRIES_AT(corner + (added & 0xffff)) + ENTRIES_AT(corner + (added >> 16)) -
               ENTRIES_AT(corner + (taken & 0xffff)) - ENTRIES_AT(corner + (taken >> 16))));
}

// outcome_of, for 16 neighbours.
INLINE int16 outcomes_of(GLOBAL const uint4* node, LOCAL const uint* corner, float16 factors) {
  const uint4 pair = node[0];
  const float4 numbers = as_float4(node[1]);
  const uint4 rest = node[2];
  float16 values = numbers.x * rectangle_sums(corner, pair.x, pair.y) +
                   numbers.y * rectangle_sums(corner, pair.z, pair.w);
  if (node[1].z != 0) values += numbers.z * rectangle_sums(corner, rest.x, rest.y);
  return values * factors < numbers.w ? (int16)(int)rest.z : (int16)(int)rest.w;
}

// Each further node that some window has reached is tried on them all.
INLINE int16 leaves_of(GLOBAL const uint4* nodes, int root, LOCAL const uint* corner,
                       float16 factors) {
  GLOBAL const uint4* node = nodes + root * NODE_QUADS;
  int16 outcomes = outcomes_of(node, corner, factors);
  if (((node[2].z | node[2].w) & 1) == 0) return outcomes;
  for (;;) {  // It ends, because no tree has a cycle.
    const int next = least_uint((outcomes & 1) != 0 ? as_uint16(outcomes) : (uint16)0xffffffffu);
    if (next == -1) return outcomes;
    node = nodes + (next >> 1) * NODE_QUADS;
    outcomes = outcomes == next ? outcomes_of(node, corner, factors) : outcomes;
  }
}

// Those of the 16 windows in `alive` that pass the stage.
INLINE uint survivors(GLOBAL const uint4* nodes, Stage stage, LOCAL const uint* corner,
                      const Factors* factors, uint alive) {
  if (popcount(alive) >= FEWEST_FOR_A_VECTOR) {
    int16 sums = 0;
    for (int tree = 0; tree < stage.trees; ++tree) {
      sums += leaves_of(nodes, stage.first_root + tree, corner, factors->vector);
    }
    return alive & lane_bits(sums >= stage.threshold);
  }
  for (uint rest = alive; rest != 0; rest &= rest - 1) {
    const int i = lowest_bit(rest);
    if (sum_trees(nodes, stage, 0, 1, corner + i, factors->each[i]) < stage.threshold) {
      alive ^= 1u << i;
    }
  }
  return alive;
}

// The first stage's verdicts on 16 windows, of which the first `count` exist.
INLINE void give_verdicts(GLOBAL const uint4* nodes, Stage stage, LOCAL const uint* corner,
                          const Factors* factors, float flattest, int count,
                          LOCAL ushort* verdicts) {
  const uint scanned = lane_bits((LANE_NUMBERS(int16) < count) & (factors->vector <= flattest));
  const uint passed = survivors(nodes, stage, corner, factors, scanned);
  for (int i = 0; i < WIDTH; ++i) {
    verdicts[i] = (passed >> i & 1) ? PASSED : (scanned >> i & 1) ? FAILED : FLAT;
  }
}

KERNEL(1)
scan_tiles_on_cpu(GLOBAL const uint4* pyramid, GLOBAL const Level* levels,
                  GLOBAL const Size* level_windows, GLOBAL const Tile* tiles, int first_tile,
                  Job job, GLOBAL const Stage* stages, GLOBAL const uint4* all_nodes,
                  GLOBAL uint* spare_tables, GLOBAL uint* failures, GLOBAL Candidate* candidates,
                  int capacity) {
  LOCAL_ARRAY uint table[TABLE_WORDS];
  LOCAL_ARRAY ushort verdicts[TILE_COLUMNS];
  Factors factors[TILE_COLUMNS * MOST_ROWS / WIDTH];

  const Tile tile = tiles[first_tile + group_x()];
  const Level level = levels[tile.level];
  const Size windows = windows_in(tile, level_windows[tile.level], job);
  const Layout layout = layout_of(tile, windows, job);
  GLOBAL const uint4* nodes = all_nodes + layout.halved * job.nodes * NODE_QUADS;
  prepare_tile(table, layout, pyramid + first_pixel_of(tile, level, layout) / 16, level.pitch, job,
               windows.height, factors);

  for (int row = 0; row < windows.height; ++row) {
    LOCAL const uint* corner = table + corner_of(layout, row * TILE_COLUMNS);
    const Factors* of_row = factors + row * (TILE_COLUMNS / WIDTH);
    for (int x = 0; x < TILE_COLUMNS; x += WIDTH) {
      give_verdicts(nodes, stages[0], corner + x, of_row + x / WIDTH, job.flattest,
                    windows.width - x, verdicts + x);
    }
    const int row_number = (first_tile + group_x()) * job.tile_rows + row;
    const uint going_on = windows_going_on(verdicts, tile.x == 0, failures + row_number);
    for (int x = 0; x < TILE_COLUMNS; x += WIDTH) {
      uint alive = going_on >> x & 0xffff;
      for (int s = 1; s < job.stages && alive != 0; ++s) {
        alive = survivors(nodes, stages[s], corner + x, of_row + x / WIDTH, alive);
      }
      for (; alive != 0; alive &= alive - 1) {
        add_candidate(candidates, capacity, tile.level,
                      (tile.x + x + lowest_bit(alive)) << layout.halved,
                      (tile.y + row) << layout.halved, 0, row_number);
      }
    }
  }
}
