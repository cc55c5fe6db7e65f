// The first and the last kernel of a solve. Their groups have ITEMS items, a multiple of 32.

#include "imaging/wide_sum.h"

INLINE bool is_first_item(void) {
  return item_id() == 0 && group_x() == 0 && group_y() == 0 && own_tile().z == 0;
}

// For kernels that take each pixel by itself: one of a tile of the first tiling.
INLINE void move_to_slot(Graph* graph, int slot) {
  move_origin(graph, spot_of_tile(0, spot_of_slot(slot)));
}

INLINE uint checked_value(const Graph* graph, GLOBAL Status* status, Plane plane, int plane_number,
                          int least) {
  const int value = value_at(graph, plane, HERE);
  if (value < least)
    atomic_min(&status->summary.fault, (uint)pixel_number(graph, HERE) * 16 + plane_number);
  return max(value, 0);
}

// Checks the capacities, and empties the edges or, to resume, fits their rooms to the capacities.
KERNEL(ITEMS)
begin_cut(GRAPH_PARAMETERS, GLOBAL uint* due_to_discharge, GLOBAL uint* due_to_search,
          GLOBAL Status* status, Policy policy, int least_terminal, int resume) {
  Graph graph = GRAPH_OF_PARAMETERS;
  if (is_first_item()) clear_status(status, resume ? 0 : policy.first_budget);
  if (item_id() < TILINGS) {
    *due_flag(&graph, due_to_discharge, item_id(), own_tile()) = resume ? 0 : 1;
    *due_flag(&graph, due_to_search, item_id(), own_tile()) = 0;
  }

  SPARING_LOOP
  for (int slot = item_id(); slot < TILE_PIXELS; slot += ITEMS) {
    move_to_slot(&graph, slot);
    if (!has_pixel(&graph, HERE)) continue;
    checked_value(&graph, status, graph.source, 0, least_terminal);
    checked_value(&graph, status, graph.sink, 1, least_terminal);
    *height_at(&graph, HERE) = 0;
    UNROLLED
    for (int ahead = 0; ahead < DIRECTIONS; ahead += 2) {
      uint forward = 0, backward = 0;
      if (has_pixel(&graph, next_to(HERE, ahead))) {
        forward = checked_value(&graph, status, graph.capacities[ahead], 2 + ahead, 0);
        backward = checked_value(&graph, status, graph.capacities[ahead + 1], 3 + ahead, 0);
      }
      GLOBAL uint* room = room_at(&graph, HERE, ahead / 2);
      *room = resume ? min(*room, forward + backward) : forward;
    }
  }
}

// Tells the host whether the solve is over. If so, writes the labels and sums the flow: all that
// the sink can take, less the room that is left. With negative terminals, that is the energy.
LANE_KERNEL(ITEMS)
finish_cut(GRAPH_PARAMETERS, GLOBAL Status* status, Policy policy, GRID(uchar, labels)) {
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
    if (!has_pixel(&graph, HERE)) continue;
    ROW(labels, graph.at.y)
    [graph.at.z * SLICE_PITCH(labels) + graph.at.x] = *height_at(&graph, HERE) == FAR ? 255 : 0;
    long excess = terminal_at(&graph, HERE);
    UNROLLED
    for (int direction = 0; direction < DIRECTIONS; ++direction)
      excess -= outflow(edge_at(&graph, HERE, direction), direction);
    energy += value_at(&graph, graph.sink, HERE) + (excess < 0 ? excess : 0);
    cheaper += min(value_at(&graph, graph.source, HERE), value_at(&graph, graph.sink, HERE));
  }
  add_group_total(status->summary.energy, energies, ITEMS, energy);
  add_group_total(status->summary.cheaper_terminals, cheaper_terminals, ITEMS, cheaper);
  closing_barrier();
}
