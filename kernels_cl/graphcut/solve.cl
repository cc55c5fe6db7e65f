// Maximum flow on a grid or in a volume. A group holds a tile's heights and rooms in local memory,
// an item the capacities of four pixels in registers, and a launch takes the tile through up to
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

#include "graphcut/ends.h"

// Launch n of a solve has turn n mod TILINGS, which is also its tiling. It has no teams, but would
// spill at the SIMD32 that Lunar Lake gives a plain kernel.
LANE_KERNEL(ITEMS)
advance_cut(GRAPH_PARAMETERS, GLOBAL ushort* exits, GLOBAL uint* due_to_discharge,
            GLOBAL uint* due_to_search, GLOBAL Status* status, Policy policy, int turn) {
  LOCAL_ARRAY Tile tile;
  Graph graph = GRAPH_OF_PARAMETERS;
  const bool discharge_is_due = *due_flag(&graph, due_to_discharge, turn, own_tile()) != 0;
  const bool search_is_due = *due_flag(&graph, due_to_search, turn, own_tile()) != 0;
  const Plan plan = plan_after(status, (turn + LAST_TURN) % TILINGS, policy);
  if (is_first_item()) {
    status->plans[turn] = plan;
    clear_report(&status->reports[(turn + 1) % TILINGS]);
  }
  const bool discharges = plan.phase == PHASE_DISCHARGE, surveys = plan.phase == PHASE_SURVEY;
  if (!(discharges ? discharge_is_due : plan.phase == PHASE_SEARCH ? search_is_due : surveys))
    return;

  GROUP_VOTES(votes);
  move_origin(&graph, spot_of_tile(turn, spot_in_tile(0)));
  const Visit visit = discharges ? discharge_tile(&graph, &tile, &votes)
                                 : search_tile(&graph, exits, &tile, &votes, surveys);

  global_barrier();
  GLOBAL uint* due = discharges ? due_to_discharge : due_to_search;
  GLOBAL Report* report = &status->reports[turn];
  if (visit.block_changed) {
    for (int later = 1; later < TILINGS; ++later)
      make_due(&graph, due, (turn + later) % TILINGS, HERE);
  }
  if (visit.met_excess) {
    for (int tiling = 0; tiling < TILINGS; ++tiling)
      make_due(&graph, due_to_discharge, tiling, HERE);
    report->met_excess = 1;
  }
  if (item_id() == 0) {
    *due_flag(&graph, due, turn, own_tile()) = visit.cut_short ? 1 : 0;
    atomic_add(&report->visits, 1u);
    if (visit.tile_changed) report->changed = 1;
    if (visit.cut_short) report->cut_short = 1;
  }
  closing_barrier();
}
