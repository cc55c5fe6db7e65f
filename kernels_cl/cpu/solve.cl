// Maximum flow on a CPU; a variant of graphcut/solve.cl, with the same tilings and schedule.
//
// An item takes a tile, and works only on the pixels that need it. A search runs to its end within
// the tile. A discharge first raises the heights to the distances that the tile can see, and then
// pushes from a queue of the pixels with excess. Branches that cannot be foreseen bound it.

#include "graphcut/graph.h"
#include "graphcut/tiles.h"

#include "graphcut/schedule.h"

// The first and the last kernel take pixels by themselves, so any group size will do.
#undef ITEMS
#define ITEMS 32
#include "graphcut/ends.h"

#include "cpu/cut_tile.h"

// Before the heights are raised again, each pixel may be taken from the queue this often.
#define TURNS_PER_ROUND 4
#define ROUNDS (DISCHARGE_STEPS / 4)

// Edges that leave the tile have no residual here.
typedef struct {
  long excess[TILE_PIXELS];
  uint residuals[TILE_PIXELS][DIRECTIONS];
} Flows;

typedef struct {
  Bounds changed;
  Bounds excess;  // That a search reached.
  bool unsettled, cut_short;
} Stay;

INLINE long read_pixel(const Graph* graph, Spot spot, uint* residuals) {
  long excess = terminal_at(graph, spot);
  EACH_DIRECTION(direction) {
    const Edge edge = edge_at(graph, spot, direction);
    excess -= outflow(edge, direction);
    residuals[direction] = residual(edge, direction);
  }
  return excess;
}

INLINE Stay search_tile(const Graph* graph, GLOBAL ushort* exits, Slope* slope, Line* line,
                        bool survey) {
  const Bounds pixels = bounds_in_grid(graph);
  Stay stay = {survey ? pixels : no_bounds(), no_bounds(), survey, false};
  EACH_PIXEL(pixels, spot) {
    GLOBAL ushort* own_exits = exits + pixel_number(graph, spot);
    if (survey) {
      uint residuals[DIRECTIONS];
      const long excess = read_pixel(graph, spot, residuals);
      uint bits = excess > 0 ? HAS_EXCESS : 0;
      EACH_DIRECTION(direction) bits |= residuals[direction] != 0 ? 1u << direction : 0;
      *own_exits = (ushort)bits;
      *height_at(graph, spot) = excess < 0 ? 0 : FAR;
    }
    uint open = 0;
    EACH_DIRECTION(direction) open |= is_open(spot, direction) ? 1u << direction : 0;
    slope->ways[MARGIN + slot_at(spot)] = *own_exits & open;
    slope->heights[MARGIN + slot_at(spot)] = *height_at(graph, spot);
  }
  settle(slope, line);
  if (line->tail == 0) return stay;

  stay.unsettled = true;
  EACH_PIXEL(pixels, spot) {
    const uint height = slope->heights[MARGIN + slot_at(spot)];
    if (height == *height_at(graph, spot)) continue;
    *height_at(graph, spot) = height;
    extend(&stay.changed, spot);
    if (exits[pixel_number(graph, spot)] >= HAS_EXCESS) extend(&stay.excess, spot);
  }
  return stay;
}

// The rim and the pixels that drain into the sink keep their heights; the rest follow from those.
INLINE void raise_heights(const Flows* flows, Bounds pixels, Slope* slope, Line* line) {
  EACH_PIXEL(pixels, spot) {
    const int slot = slot_at(spot);
    uint ways = 0;
    EACH_DIRECTION(direction) ways |= flows->residuals[slot][direction] != 0 ? 1u << direction : 0;
    const bool keeps =
        is_on_rim(slot) | (flows->excess[slot] < 0) | (slope->heights[MARGIN + slot] == FAR);
    slope->ways[MARGIN + slot] = keeps ? 0 : ways;
    slope->heights[MARGIN + slot] = keeps ? slope->heights[MARGIN + slot] : FAR;
  }
  settle(slope, line);
}

// Pushes all that the pixel can, and relabels it if excess is left.
INLINE void discharge_pixel(Flows* flows, uint* heights, Line* line, int slot) {
  long excess = flows->excess[slot];
  uint lowest = FAR - 1;
  EACH_DIRECTION(direction) {
    const uint room = flows->residuals[slot][direction];
    const int next = slot + slot_step(direction);
    if (room == 0 || excess == 0) continue;
    if (heights[next] >= heights[slot]) {
      lowest = min(lowest, heights[next]);
      continue;
    }
    const uint amount = excess < room ? (uint)excess : room;
    flows->residuals[slot][direction] = room - amount;
    flows->residuals[next][direction ^ 1] += amount;
    excess -= amount;
    if ((flows->excess[next] += amount) > 0) join(line, next);
  }
  flows->excess[slot] = excess;
  if (excess > 0 && !is_on_rim(slot)) {
    heights[slot] = lowest + 1;
    if (heights[slot] < FAR) join(line, slot);
  }
}

INLINE Stay discharge_tile(const Graph* graph, Slope* slope, Line* line) {
  const Bounds pixels = bounds_in_grid(graph);
  uint* heights = slope->heights + MARGIN;
  Flows flows;
  bool active = false;
  EACH_PIXEL(pixels, spot) {
    const int slot = slot_at(spot);
    uint residuals[DIRECTIONS];
    flows.excess[slot] = read_pixel(graph, spot, residuals);
    EACH_DIRECTION(way) flows.residuals[slot][way] = is_open(spot, way) ? residuals[way] : 0;
    heights[slot] = *height_at(graph, spot);
    active |= (flows.excess[slot] > 0) & (heights[slot] < FAR);
  }

  Stay stay = {no_bounds(), no_bounds(), false, active};
  if (!active) return stay;
  for (int round = 0; round < ROUNDS && stay.cut_short; ++round) {
    raise_heights(&flows, pixels, slope, line);
    clear_line(line);
    EACH_PIXEL(pixels, spot) {
      const int slot = slot_at(spot);
      if (flows.excess[slot] > 0 && heights[slot] < FAR) join(line, slot);
    }
    while (line->head != line->tail && line->head < TURNS_PER_ROUND * TILE_PIXELS) {
      discharge_pixel(&flows, heights, line, take(line));
    }
    stay.cut_short = line->head != line->tail;
  }

  EACH_PIXEL(pixels, spot) {
    const int slot = slot_at(spot);
    bool changed = *height_at(graph, spot) != heights[slot];
    *height_at(graph, spot) = heights[slot];
    UNROLLED
    for (int axis = 0; axis < AXES; ++axis) {
      if (!is_open(spot, 2 * axis)) continue;
      changed |= *room_at(graph, spot, axis) != flows.residuals[slot][2 * axis];
      *room_at(graph, spot, axis) = flows.residuals[slot][2 * axis];
    }
    if (changed) extend(&stay.changed, spot);
  }
  stay.unsettled = !is_empty(stay.changed);
  return stay;
}

// Bounds within one tile meet no more tiles of a tiling than those of their corners.
INLINE void make_bounds_due(GLOBAL uint* due, int tiling, const Graph* graph, Bounds bounds) {
  for (int corner = 0; corner < (IS_VOLUME ? 8 : 4) && !is_empty(bounds); ++corner) {
    const Spot first = bounds.first, last = bounds.last;
    make_due(graph, due, tiling,
             spot_of(corner & 1 ? last.x : first.x, corner & 2 ? last.y : first.y,
                     corner & 4 ? last.z : first.z));
  }
}

KERNEL(1)
advance_cut_on_cpu(GRAPH_PARAMETERS, GLOBAL ushort* exits, GLOBAL uint* due_to_discharge,
                   GLOBAL uint* due_to_search, GLOBAL Status* status, Policy policy, int turn) {
  const Plan plan = plan_after(status, (turn + LAST_TURN) % TILINGS, policy);
  if (is_first_item()) {
    status->plans[turn] = plan;
    clear_report(&status->reports[(turn + 1) % TILINGS]);
  }
  const bool discharges = plan.phase == PHASE_DISCHARGE, surveys = plan.phase == PHASE_SURVEY;
  GLOBAL uint* due = discharges ? due_to_discharge : due_to_search;
  Graph graph = GRAPH_OF_PARAMETERS;
  GLOBAL uint* own_flag = due_flag(&graph, due, turn, own_tile());
  if (plan.phase == PHASE_DONE || (!surveys && *own_flag == 0)) return;

  move_origin(&graph, spot_of_tile(turn, HERE));
  Slope slope;
  Line line;
  clear_slope(&slope);
  const Stay stay = discharges ? discharge_tile(&graph, &slope, &line)
                               : search_tile(&graph, exits, &slope, &line, surveys);

  for (int tiling = 0; tiling < TILINGS; ++tiling) {
    if (tiling != turn) make_bounds_due(due, tiling, &graph, stay.changed);
    make_bounds_due(due_to_discharge, tiling, &graph, stay.excess);
  }
  *own_flag = stay.cut_short ? 1 : 0;
  GLOBAL Report* report = &status->reports[turn];
  atomic_add(&report->visits, 1u);
  if (stay.unsettled) report->changed = 1;
  if (stay.cut_short) report->cut_short = 1;
  if (!is_empty(stay.excess)) report->met_excess = 1;
}
