// Maximum flow on a grid. A group holds a tile's heights and rooms in local memory, an item the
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

INLINE bool is_first_item(void) {
  return item_id() == 0 && group_x() == 0 && group_y() == 0;
}

// For kernels that take each pixel by itself: one of a tile of the first tiling.
INLINE void move_to_slot(Graph* graph, int slot) {
  move_origin(graph, group_x() * TILE_WIDTH + slot % TILE_WIDTH - graph->x,
              group_y() * TILE_HEIGHT + slot / TILE_WIDTH - graph->y);
}

INLINE uint checked_value(const Graph* graph, GLOBAL Status* status, Plane plane, int plane_number,
                          int least) {
  const int value = value_at(graph, plane, 0, 0);
  if (value < least)
    atomic_min(&status->summary.fault, (uint)pixel_number(graph, 0, 0) * 16 + plane_number);
  return max(value, 0);
}

// Checks the capacities, and empties the edges or, to resume, fits their rooms to the capacities.
KERNEL(ITEMS)
begin_cut(GRAPH_PARAMETERS, GLOBAL uint* due_to_discharge, GLOBAL uint* due_to_search,
          GLOBAL Status* status, Policy policy, int least_terminal, int resume) {
  Graph graph = GRAPH_OF_PARAMETERS;
  if (is_first_item()) clear_status(status, resume ? 0 : policy.first_budget);
  if (item_id() < TILINGS) {
    *due_flag(due_to_discharge, item_id(), group_x(), group_y()) = resume ? 0 : 1;
    *due_flag(due_to_search, item_id(), group_x(), group_y()) = 0;
  }

  SPARING_LOOP
  for (int slot = item_id(); slot < TILE_PIXELS; slot += ITEMS) {
    move_to_slot(&graph, slot);
    if (!has_pixel(&graph, 0, 0)) continue;
    checked_value(&graph, status, graph.source, 0, least_terminal);
    checked_value(&graph, status, graph.sink, 1, least_terminal);
    *height_at(&graph, 0, 0) = 0;
    UNROLLED
    for (int ahead = 0; ahead < DIRECTIONS; ahead += 2) {
      uint forward = 0, backward = 0;
      if (has_pixel(&graph, step_x(ahead), step_y(ahead))) {
        forward = checked_value(&graph, status, graph.capacities[ahead], 2 + ahead, 0);
        backward = checked_value(&graph, status, graph.capacities[ahead + 1], 3 + ahead, 0);
      }
      GLOBAL uint* room = room_at(&graph, 0, 0, ahead / 2);
      *room = resume ? min(*room, forward + backward) : forward;
    }
  }
}

// Launch n of a solve has turn n mod 3, which is also its tiling.
KERNEL(ITEMS)
advance_cut(GRAPH_PARAMETERS, GLOBAL ushort* exits, GLOBAL uint* due_to_discharge,
            GLOBAL uint* due_to_search, GLOBAL Status* status, Policy policy, int turn) {
  LOCAL_ARRAY Tile tile;
  const bool discharge_is_due = *due_flag(due_to_discharge, turn, group_x(), group_y()) != 0;
  const bool search_is_due = *due_flag(due_to_search, turn, group_x(), group_y()) != 0;
  const Plan plan = plan_after(status, (turn + LAST_TURN) % TILINGS, policy);
  if (is_first_item()) {
    status->plans[turn] = plan;
    clear_report(&status->reports[(turn + 1) % TILINGS]);
  }
  const bool discharges = plan.phase == PHASE_DISCHARGE, surveys = plan.phase == PHASE_SURVEY;
  if (!(discharges ? discharge_is_due : plan.phase == PHASE_SEARCH ? search_is_due : surveys))
    return;

  GROUP_VOTES(votes);
  Graph graph = GRAPH_OF_PARAMETERS;
  const Block block = own_block(turn);
  move_origin(&graph, block.x, block.y);
  const Visit visit = discharges ? discharge_tile(&graph, &tile, &votes)
                                 : search_tile(&graph, exits, &tile, &votes, surveys);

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
  closing_barrier();
}

// Tells the host whether the solve is over. If so, writes the labels and sums the flow: all that
// the sink can take, less the room that is left. With negative terminals, that is the energy.
LANE_KERNEL(ITEMS)
finish_cut(GRAPH_PARAMETERS, GLOBAL Status* status, Policy policy, IMAGE(uchar, labels)) {
  GROUP_TOTAL_SCRATCH(energies, ITEMS);
  GROUP_TOTAL_SCRATCH(cheaper_terminals, ITEMS);
  const Plan plan = plan_after(status, LAST_TURN, policy);
  if (is_first_item()) {
    status->summary.done = plan.phase == PHASE_DONE;
    status->summary.launches = plan.launches;
    status->summary.searches = plan.searches;
  }
  if (plan.phase != PHASE_DONE || status->summary.fault != NO_FAULT) return;

  Graph graph = GRAPH_OF_PARAMETERS;
  long energy = 0, cheaper = 0;
  SPARING_LOOP
  for (int slot = item_id(); slot < TILE_PIXELS; slot += ITEMS) {
    move_to_slot(&graph, slot);
    if (!has_pixel(&graph, 0, 0)) continue;
    ROW(labels, graph.y)[graph.x] = *height_at(&graph, 0, 0) == FAR ? 255 : 0;
    long excess = terminal_at(&graph, 0, 0);
    UNROLLED
    for (int direction = 0; direction < DIRECTIONS; ++direction)
      excess -= outflow(edge_at(&graph, 0, 0, direction), direction);
    energy += value_at(&graph, graph.sink, 0, 0) + (excess < 0 ? excess : 0);
    cheaper += min(value_at(&graph, graph.source, 0, 0), value_at(&graph, graph.sink, 0, 0));
  }
  add_group_total(status->summary.energy, energies, ITEMS, energy);
  add_group_total(status->summary.cheaper_terminals, cheaper_terminals, ITEMS, cheaper);
  closing_barrier();
}
