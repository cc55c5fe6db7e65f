// A Haar or an LBP cascade over every window of a pyramid, in one launch.
//
// A group takes a tile of 32 windows across, and builds its integral image in local memory. The
// first stage runs on all windows, neighbours side by side. After each stage the survivors are
// compacted into a list, so no item waits beside a dead window. Once they are fewer than the items,
// each window's trees are shared out among several. Reads of local memory are the bound: eight to
// sixteen for a node, which collide in the banks once the survivors are scattered.
//
// Defines: GROUP_SIZE, MOST_ROWS (of windows in a tile), TABLE_WORDS (0 for tables in device
// memory), LBP.

#include "faces/scan_job.h"

#define VERDICT_PITCH (TILE_COLUMNS + 2)  // An odd number of words, for the banks.
#define LIST_LENGTH (VERDICT_PITCH * MOST_ROWS)

// Leaves in `contrasts` each window's sum of squares, and in `table` the integrals.
INLINE void integrate_tile(TABLE uint* table, Layout layout, GLOBAL const uint4* pixels, int pitch,
                           Job job, Size windows, LOCAL uint* contrasts) {
#if !LBP
  sum_rows(table, layout, pixels, pitch, true);
  table_barrier();
  sum_columns(table, layout);
  table_barrier();
  for (int window = item_id(); window < TILE_COLUMNS * windows.height; window += GROUP_SIZE) {
    if (window % TILE_COLUMNS >= windows.width) continue;
    contrasts[window] =
        sum_inside(table + corner_of(layout, window), layout, inside_border(job.window));
  }
  table_barrier();
#endif
  sum_rows(table, layout, pixels, pitch, false);
  table_barrier();
#if !LBP
  if (job.tilted_at > 0) sum_diagonals(table, layout, -1, table + job.tilted_at);
  table_barrier();
  if (job.tilted_at > 0) sum_diagonals(table, layout, 1, table + job.tilted_at);
  table_barrier();
#endif
  sum_columns(table, layout);
  table_barrier();
}

// Also turns the window's sum of squares into its contrast factor.
INLINE int first_verdict(TABLE const uint* corner, Layout layout, Job job,
                         GLOBAL const uint4* nodes, Stage stage, LOCAL uint* contrast) {
  float factor = 0.0f;
#if !LBP
  const Rect inside = inside_border(job.window);
  factor =
      contrast_factor(inside.width * inside.height, sum_inside(corner, layout, inside), *contrast);
  if (factor > job.flattest) return FLAT;
#endif
  *contrast = as_uint(factor);
  return sum_trees(nodes, stage, 0, 1, corner, factor) >= stage.threshold ? PASSED : FAILED;
}

INLINE void list_row(LOCAL ushort* list, LOCAL int* count, int row, uint columns) {
  int place = atomic_add(count, (int)popcount(columns));
  for (; columns != 0; columns &= columns - 1) {
    list[place++] = (ushort)(row * TILE_COLUMNS + popcount(~columns & (columns - 1)));
  }
}

// `level_windows` has for each level how many windows are scanned across and down.
LANE_KERNEL(GROUP_SIZE)
scan_tiles(GLOBAL const uint4* pyramid, GLOBAL const Level* levels,
           GLOBAL const Size* level_windows, GLOBAL const Tile* tiles, int first_tile, Job job,
           GLOBAL const Stage* stages, GLOBAL const uint4* all_nodes, GLOBAL uint* spare_tables,
           GLOBAL uint* failures, GLOBAL Candidate* candidates, int capacity) {
#if TABLE_WORDS > 0
  LOCAL_ARRAY uint table[TABLE_WORDS];
#else
  GLOBAL uint* table = spare_tables + group_x() * job.table_words;
#endif
  LOCAL_ARRAY uint contrasts[TILE_COLUMNS * MOST_ROWS];
  LOCAL_ARRAY ushort lists[2][LIST_LENGTH];  // Stage s reads list s % 2, and fills the other.
  LOCAL_ARRAY int counts[3];                 // Stage s reads count s % 3, and clears the third.
  LOCAL_ARRAY int sums[GROUP_SIZE / 2];

  const Tile tile = tiles[first_tile + group_x()];
  const Level level = levels[tile.level];
  const int first_failures = (first_tile + group_x()) * job.tile_rows;
  const Size windows = windows_in(tile, level_windows[tile.level], job);
  const Layout layout = layout_of(tile, windows, job);
  const int halved = layout.halved;
  GLOBAL const uint4* nodes = all_nodes + halved * job.nodes * NODE_QUADS;
  const uint first_pixel = first_pixel_of(tile, level, layout);

  if (item_id() < 3) counts[item_id()] = 0;
  if (item_id() < GROUP_SIZE / 2) sums[item_id()] = 0;
  integrate_tile(table, layout, pyramid + first_pixel / 16, level.pitch, job, windows, contrasts);

#if SUB_GROUP_TEAMS
  // A team takes a row, and learns its failures by ballot.
  for (int row = team_id(); row < windows.height; row += GROUP_SIZE / LANE_COUNT) {
    uint failed = 0;
    for (int first = 0; first < hidden_count(TILE_COLUMNS); first += LANE_COUNT) {
      const int column = first + lane_id(), window = row * TILE_COLUMNS + column;
      const int verdict = column < windows.width
                              ? first_verdict(table + corner_of(layout, window), layout, job, nodes,
                                              stages[0], contrasts + window)
                              : FLAT;
      failed |= lane_ballot(0, verdict == FAILED) << first;
      if (verdict == PASSED && !known_to_be_skipped(failed, column, tile.x == 0))
        lists[1][atomic_add(&counts[1], 1)] = (ushort)window;
    }
    if (lane_id() == 0) failures[first_failures + row] = failed;
  }
#else
  LOCAL ushort* verdicts = lists[0];
  for (int window = item_id(); window < TILE_COLUMNS * windows.height; window += GROUP_SIZE) {
    const int column = window % TILE_COLUMNS;
    verdicts[window / TILE_COLUMNS * VERDICT_PITCH + column] =
        column < windows.width ? first_verdict(table + corner_of(layout, window), layout, job,
                                               nodes, stages[0], contrasts + window)
                               : FLAT;
  }
  local_barrier();
  if (item_id() < windows.height) {
    list_row(lists[1], &counts[1], item_id(),
             windows_going_on(verdicts + item_id() * VERDICT_PITCH, tile.x == 0,
                              failures + first_failures + item_id()));
  }
#endif
  local_barrier();

  int count = counts[1];
  for (int s = 1; s < job.stages && count > 0; ++s) {
    const Stage stage = stages[s];
    LOCAL const ushort* alive = lists[s & 1];
    LOCAL ushort* next = lists[~s & 1];
    LOCAL int* next_count = &counts[(s + 1) % 3];
    const int shares = clamp(GROUP_SIZE / count, 1, stage.trees);
    for (int task = item_id(); task < count * shares; task += GROUP_SIZE) {
      const int share = shares == 1 ? 0 : task / count;
      const int place = task - share * count;
      const int window = alive[place];
      const int sum = sum_trees(nodes, stage, share, shares, table + corner_of(layout, window),
                                as_float(contrasts[window]));
      if (shares > 1) {
        atomic_add(&sums[place], sum);
      } else if (sum >= stage.threshold) {
        next[atomic_add(next_count, 1)] = (ushort)window;
      }
    }
    local_barrier();
    if (item_id() == 0) counts[(s + 2) % 3] = 0;
    if (shares > 1 && item_id() < count) {
      if (sums[item_id()] >= stage.threshold) next[atomic_add(next_count, 1)] = alive[item_id()];
      sums[item_id()] = 0;
    }
    local_barrier();
    count = *next_count;
  }

  for (int place = item_id(); place < count; place += GROUP_SIZE) {
    const int window = lists[job.stages & 1][place];
    const int row = window / TILE_COLUMNS;
    add_candidate(candidates, capacity, tile.level, (tile.x + window % TILE_COLUMNS) << halved,
                  (tile.y + row) << halved, 0, first_failures + row);
  }
}
