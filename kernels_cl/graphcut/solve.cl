// Maximum flow on a grid. A group holds a tile's heights and flows in local memory, an item the
// capacities of four pixels in registers, and a launch takes the tile through up to
// DISCHARGE_STEPS steps of push-relabel or SEARCH_STEPS of a search, two pixels a step.
//
// On small grids it is bound by the number of launches, one after another; on large ones, by
// integer arithmetic.

#include "graphcut/graph.h"
#include "graphcut/tiles.h"

#include "graphcut/schedule.h"
#include "graphcut/visit.h"

#include "graphcut/discharge.h"
#include "graphcut/search.h"
#include "imaging/wide_sum.h"

#define LAST_TURN (TILINGS - 1)

INLINE bool is_first_item(void) {
  return item_id() == 0 && group_x() == 0 && group_y() == 0;
}

INLINE int checked_value(GLOBAL Status* status, Plane plane, int plane_number, Size size, int x, int y, int least) {
  const int value = value_at(plane, x, y);
  if (value < least) atomic_min(&status->summary.fault, index_of(size, x, y) * 16 + plane_number);
  return max(value, 0);
}

// Checks the capacities, and empties the edges or, to resume, fits their flows to the capacities.
KERNEL(ITEMS)
begin_cut(GRAPH_PARAMETERS, GLOBAL uint* heights, GLOBAL uint* due_to_discharge, GLOBAL uint* due_to_search, GLOBAL Status* status, Policy policy, int least_terminal, int resume) {
  const Graph graph = GRAPH_OF_PARAMETERS;
  if (is_first_item()) {
    const Plan plan = {PHASE_START, 0, 0, 0, 0, resume ? 0 : policy.first_budget, 0, 0};
    const Report empty = {0, 0, 0, 0};
    status->plans[LAST_TURN] = plan;
    status->reports[LAST_TURN] = status->reports[0] = empty;
    for (int word = 0; word < 2; ++word) status->summary.energy[word] = status->summary.cheaper_terminals[word] = 0;
  }
  if (item_id() < TILINGS) {
    *due_flag(due_to_discharge, item_id(), group_x(), group_y()) = resume ? 0 : 1;
    *due_flag(due_to_search, item_id(), group_x(), group_y()) = 0;
  }

  SPARING_LOOP
  for (int slot = item_id(); slot < TILE_PIXELS; slot += ITEMS) {
    const int x = group_x() * TILE_WIDTH + slot % TILE_WIDTH, y = group_y() * TILE_HEIGHT + slot / TILE_WIDTH;
    if (!has_pixel(size, x, y)) continue;
    checked_value(status, graph.source, 0, size, x, y, least_terminal);
    checked_value(status, graph.sink, 1, size, x, y, least_terminal);
    heights[index_of(size, x, y)] = 0;
    UNROLLED
    for (int ahead = 0; ahead < DIRECTIONS; ahead += 2) {
      GLOBAL int* flow = &flows[index_of(size, x, y) * AXES + ahead / 2];
      int most = 0, least = 0;
      if (has_pixel(size, x + step_x(ahead), y + step_y(ahead))) {
        most = checked_value(status, graph.capacities[ahead], 2 + ahead, size, x, y, 0);
        least = -checked_value(status, graph.capacities[ahead + 1], 3 + ahead, size, x, y, 0);
      }
      *flow = resume ? clamp(*flow, least, most) : 0;
    }
  }
}

// Launch n of a solve has turn n mod 3, which is also its tiling.
KERNEL(ITEMS)
advance_cut(GRAPH_PARAMETERS, GLOBAL uint* heights, GLOBAL ushort* exits, GLOBAL uint* due_to_discharge, GLOBAL uint* due_to_search, GLOBAL Status* status, Policy policy, int turn) {
  LOCAL_ARRAY Tile tile;
  const bool discharge_is_due = *due_flag(due_to_discharge, turn, group_x(), group_y()) != 0;
  const bool search_is_due = *due_flag(due_to_search, turn, group_x(), group_y()) != 0;
  const Plan plan = plan_after(status, (turn + LAST_TURN) % TILINGS, policy);
  if (is_first_item()) {
    const Report empty = {0, 0, 0, 0};
    status->plans[turn] = plan;
    status->reports[(turn + 1) % TILINGS] = empty;
  }
  const bool discharges = plan.phase == PHASE_DISCHARGE, surveys = plan.phase == PHASE_SURVEY;
  if (!(discharges ? discharge_is_due : plan.phase == PHASE_SEARCH ? search_is_due : surveys)) return;

  GROUP_VOTES(votes);
  const Graph graph = GRAPH_OF_PARAMETERS;
  const Block block = own_block(turn);
  const Visit visit = discharges ? discharge_tile(&graph, heights, &tile, block, &votes)
                                 : search_tile(&graph, heights, exits, &tile, block, &votes, surveys);

  global_barrier();
  GLOBAL uint* due = discharges ? due_to_discharge : due_to_search;
  GLOBAL Report* report = &status->reports[turn];
  if (visit.block_changed) make_others_due(due, turn, block);
  if (visit.met_excess) {
    for (int tiling = 0; tiling < TILINGS; ++tiling) make_due(due_to_discharge, tiling, block);
    report->met_excess = 1;
  }
  if (item_id() == 0) {
    *due_flag(due, turn, group_x(), group_y()) = visit.cut_short ? 1 : 0;
    atomic_add(&report->visits, 1u);
    if (visit.tile_changed) report->changed = 1;
    if (visit.cut_short) report->cut_short = 1;
  }
}

// Tells the host whether the solve is over. If so, writes the labels and sums the flow: all that
// the sink can take, less the room that is left. With negative terminals, that is the energy.
KERNEL(ITEMS)
finish_cut(GRAPH_PARAMETERS, GLOBAL const uint* heights, GLOBAL Status* status, Policy policy, IMAGE(uchar, labels)) {
  LOCAL_ARRAY long energies[ITEMS], cheaper_terminals[ITEMS];
  const Plan plan = plan_after(status, LAST_TURN, policy);
  if (is_first_item()) {
    status->summary.done = plan.phase == PHASE_DONE;
    status->summary.launches = plan.launches;
    status->summary.searches = plan.searches;
  }
  if (plan.phase != PHASE_DONE || status->summary.fault != NO_FAULT) return;

  const Graph graph = GRAPH_OF_PARAMETERS;
  long energy = 0, cheaper = 0;
  SPARING_LOOP
  for (int slot = item_id(); slot < TILE_PIXELS; slot += ITEMS) {
    const int x = group_x() * TILE_WIDTH + slot % TILE_WIDTH, y = group_y() * TILE_HEIGHT + slot / TILE_WIDTH;
    if (!has_pixel(size, x, y)) continue;
    ROW(labels, y)[x] = heights[index_of(size, x, y)] == FAR ? 255 : 0;
    long excess = terminal_at(&graph, x, y);
    UNROLLED
    for (int direction = 0; direction < DIRECTIONS; ++direction) excess -= arc_at(&graph, x, y, direction).outflow;
    energy += value_at(graph.sink, x, y) + (excess < 0 ? excess : 0);
    cheaper += min(value_at(graph.source, x, y), value_at(graph.sink, x, y));
  }
  add_group_total(status->summary.energy, energies, ITEMS, energy);
  add_group_total(status->summary.cheaper_terminals, cheaper_terminals, ITEMS, cheaper);
}
