// Relates a frame to the adaptive model: its gain, its shift, and the error that those leave. Each
// is read from a fixed grid of points, so the cost does not grow with the frame; latency bounds it.
// One multiprocessor would take 20 microseconds over so many scattered loads, so many groups read
// the points, a word for each, and one then takes their median.
// `clean` is still the last frame's mask.
//
// Defines: those of frame.h.

#include "imaging/group_sum.h"
#include "motion/adaptive_state.h"

#define ITEMS 256
#define BINS (4 * ITEMS)
#define STILL_WEIGHT 8  // A background point outvotes this many that moved.
#define DARK 24         // A brightness outside these two says nothing of gain.
#define BRIGHT 740
#define PROBE_GRID 32
#define ZONES_ACROSS 4  // Zones vote on the shift.
#define ZONES (ZONES_ACROSS * ZONES_ACROSS)
#define ZONE_SIDE (PROBE_GRID / ZONES_ACROSS)
#define ZONE_PROBES (ZONE_SIDE * ZONE_SIDE)
#define MOST_PROBE_COST 96  // So that objects do not steer the shift.
#define SHIFT_BITS 11
#define SETTLED_FRAMES 8
#define LEAST_CAST 8
#define EDGE_REACH 3
#define LEAST_EDGE 24  // In brightness.

#define POINTS (MEDIAN_GRID * MEDIAN_GRID)
#define POINT_ITEMS 256
#define LOADS_TOGETHER (MANY_REGISTERS ? 32 : 2)

typedef struct {
  int cell;  // At no shift; negative if the probe has no say.
  uint colour, present_background;
} Probe;

// A point's word is its bin, with its weight above that, and then these.
#define WEIGHT_SHIFT 10
enum { MORE_RED = 14, LESS_RED, MORE_GREEN, LESS_GREEN, RESTS, IS_EDGE, KEEPS_EDGE, FLAGS_END };

// What the launches hand on.
typedef struct {
  uint points[POINTS];
  Probe probes[ZONES * ZONE_PROBES];
  int dx, dy;
} Readings;

typedef struct {
  uint counts[BINS];
  uint scratch[ITEMS];
  uint total;
  int median;
} Histogram;

INLINE void start_histogram(LOCAL Histogram* histogram, int median_if_empty) {
  for (int bin = item_id(); bin < BINS; bin += ITEMS) histogram->counts[bin] = 0;
  if (item_id() == 0) histogram->median = median_if_empty;
  local_barrier();
}

INLINE int finish_histogram(LOCAL Histogram* histogram) {
  local_barrier();
  LOCAL const uint* counts = histogram->counts + 4 * item_id();
  const uint own = counts[0] + counts[1] + counts[2] + counts[3];
  uint below = group_running_sum(histogram->scratch, ITEMS, own) - own;
  if (item_id() == ITEMS - 1) histogram->total = below + own;
  local_barrier();
  for (int i = 0; i < 4; below += counts[i++]) {
    if (2 * below < histogram->total && 2 * (below + counts[i]) >= histogram->total) {
      histogram->median = 4 * item_id() + i;
    }
  }
  local_barrier();
  return histogram->median;
}

INLINE int probe_cost(uint colour, uint background) {
  return min(distance_between(colour, background), MOST_PROBE_COST);
}

INLINE void count_point(LOCAL Histogram* histogram, uint point) {
  atomic_add(&histogram->counts[point % BINS], point >> WEIGHT_SHIFT & 15);
}

// The median ratio needs no exact alignment, so the last frame's shift serves. The groups after the
// points' take the probes.
KERNEL(POINT_ITEMS)
read_ratios(IMAGE(const Sample, frame), GLOBAL uint* state, Adaptive model,
            GLOBAL const uint* clean, GLOBAL Readings* readings) {
  const Scene scene = scene_of(ROW(frame, 0), frame_pitch, state, model);
  const int point = group_x() * POINT_ITEMS + item_id(), probe = point - POINTS;
  const int zone = probe / ZONE_PROBES, within = probe % ZONE_PROBES;
  const int x = probe < 0 ? grid_point(point % MEDIAN_GRID, MEDIAN_GRID, model.size.width)
                          : grid_point(zone % ZONES_ACROSS * ZONE_SIDE + within % ZONE_SIDE,
                                       PROBE_GRID, model.size.width);
  const int y = probe < 0 ? grid_point(point / MEDIAN_GRID, MEDIAN_GRID, model.size.height)
                          : grid_point(zone / ZONES_ACROSS * ZONE_SIDE + within / ZONE_SIDE,
                                       PROBE_GRID, model.size.height);
  const uint colour = colour_at(&scene, x, y);
  const Estimate present = load_estimate(scene.cells, cell_under(&scene, x, y));
  const bool moved = was_moving(clean, model, x, y);
  if (probe >= 0) {
    readings->probes[probe].cell = present.seen == 0 || moved ? -1 : cell_at(model, x, y);
    readings->probes[probe].colour = colour;
    readings->probes[probe].present_background = present.background;
    return;
  }
  const int now = brightness(colour), before = brightness(present.background);
  const bool telling = min(now, before) >= DARK && max(now, before) <= BRIGHT;
  const int ratio = (before * UNIT_GAIN + now / 2) / max(now, 1);
  readings->points[point] = clamp(ratio, UNIT_GAIN / 4, BINS - 1) | (!telling ? 0
                                                                     : moved  ? 1
                                                                              : STILL_WEIGHT)
                                                                        << WEIGHT_SHIFT;
}

LANE_KERNEL(ITEMS) find_gain(GLOBAL const Readings* readings, GLOBAL uint* state) {
  LOCAL_ARRAY Histogram ratios;
  start_histogram(&ratios, UNIT_GAIN);
  SPARINGLY_UNROLLED
  for (int turn = 0; turn < POINTS / ITEMS; ++turn)
    count_point(&ratios, readings->points[turn * ITEMS + item_id()]);
  const int gain = finish_histogram(&ratios);
  if (item_id() == 0) ((GLOBAL Steadying*)state)->gain = gain;
}

INLINE int shifts_across(Adaptive model) {
  return 2 * model.margin_x + 1;
}

INLINE int shift_count(Adaptive model) {
  return shifts_across(model) * (2 * model.margin_y + 1);
}

// An item takes one shift in one zone. A cell never seen is neither for nor against.
KERNEL(ZONE_PROBES)
cost_shifts(GLOBAL uint* state, Adaptive model, GLOBAL const Readings* readings,
            GLOBAL uint* costs) {
  LOCAL_ARRAY int cells[ZONE_PROBES], present_costs[ZONE_PROBES];
  LOCAL_ARRAY uint colours[ZONE_PROBES];
  const Cells all = cells_of(state, model);
  const Probe probe = readings->probes[group_y() * ZONE_PROBES + item_id()];
  cells[item_id()] = probe.cell;
  colours[item_id()] = amplified(probe.colour, all.steadying->gain);
  present_costs[item_id()] = probe_cost(colours[item_id()], probe.present_background);
  local_barrier();

  const int shift = min(group_x() * ZONE_PROBES + item_id(), shift_count(model) - 1);
  const int offset = (shift / shifts_across(model) - model.margin_y) * cells_across(model) +
                     shift % shifts_across(model) - model.margin_x;
  uint cost = 0;
  ROLLED
  for (int first = 0; first < ZONE_PROBES; first += LOADS_TOGETHER) {
    Estimate there[LOADS_TOGETHER];
    UNROLLED
    for (int i = 0; i < LOADS_TOGETHER; ++i)
      there[i] = load_estimate(all, cells[first + i] < 0 ? 0 : cells[first + i] + offset);
    UNROLLED
    for (int i = 0; i < LOADS_TOGETHER; ++i) {
      const int own = there[i].seen != 0 ? probe_cost(colours[first + i], there[i].background)
                                         : present_costs[first + i];
      cost += cells[first + i] < 0 ? 0 : own;
    }
  }
  if (shift == group_x() * ZONE_PROBES + item_id())
    costs[group_y() * shift_count(model) + shift] = cost;
}

// The cheapest shift is taken only if most zones prefer it to the present one: an object before a
// plain wall is not shake.
INLINE Steadying with_best_shift(Steadying steadying, Adaptive model, GLOBAL const uint* costs,
                                 LOCAL uint* cheapest) {
  const int shifts = shift_count(model);
  for (int shift = item_id(); shift < shifts; shift += POINT_ITEMS) {
    uint cost = 0;
    for (int zone = 0; zone < ZONES; ++zone) cost += costs[zone * shifts + shift];
    atomic_min(cheapest, cost << SHIFT_BITS | shift);
  }
  local_barrier();
  const int best = *cheapest & ((1 << SHIFT_BITS) - 1);
  const int present =
      (steadying.dy + model.margin_y) * shifts_across(model) + steadying.dx + model.margin_x;
  int votes = 0;
  SPARING_LOOP
  for (int zone = 0; zone < ZONES; ++zone)
    votes += costs[zone * shifts + best] < costs[zone * shifts + present];
  if (2 * votes > ZONES) {
    steadying.dx = best % shifts_across(model) - model.margin_x;
    steadying.dy = best / shifts_across(model) - model.margin_y;
  }
  return steadying;
}

INLINE uint cast_flags(int change, int more) {
  return change >= LEAST_CAST ? 1u << more : change <= -LEAST_CAST ? 2u << more : 0;
}

INLINE int channel_change(View view, int c) {
  return byte_of(view.colour, c) - byte_of(view.background, c);
}

INLINE uint resting_flags(const Scene* scene, int x, int y, View view) {
  const Size size = scene->model.size;
  const View near =
      view_at(scene, min(x + EDGE_REACH, size.width - 1), min(y + EDGE_REACH, size.height - 1));
  const int before = brightness(near.background) - brightness(view.background);
  const int now = brightness(near.colour) - brightness(view.colour);
  if ((int)abs(before) < LEAST_EDGE) return 1u << RESTS;
  return 1u << RESTS | 1u << IS_EDGE | (3 * now * before >= before * before ? 1u << KEEPS_EDGE : 0);
}

// Each group finds the shift for itself.
KERNEL(POINT_ITEMS)
read_errors(IMAGE(const Sample, frame), GLOBAL uint* state, Adaptive model,
            GLOBAL const uint* clean, GLOBAL const uint* costs, GLOBAL Readings* readings) {
  LOCAL_ARRAY uint cheapest;
  if (item_id() == 0) cheapest = 0xffffffffu;
  local_barrier();
  Scene scene = scene_of(ROW(frame, 0), frame_pitch, state, model);
  scene.steadying = with_best_shift(scene.steadying, model, costs, &cheapest);
  const int point = group_x() * POINT_ITEMS + item_id();
  if (point == 0) {
    readings->dx = scene.steadying.dx;
    readings->dy = scene.steadying.dy;
  }
  const int x = grid_point(point % MEDIAN_GRID, MEDIAN_GRID, model.size.width);
  const int y = grid_point(point / MEDIAN_GRID, MEDIAN_GRID, model.size.height);
  const uint rest = scene.cells.stays[cell_under(&scene, x, y)].y >> 16;
  const View view = view_at(&scene, x, y);
  uint word =
      distance_between(feature_of(view.colour), feature_of(view.background)) |
      (was_moving(clean, model, x, y) ? 1u : STILL_WEIGHT) << WEIGHT_SHIFT |
      cast_flags(channel_change(view, 0) - channel_change(view, 2), MORE_RED) |
      cast_flags(channel_change(view, 1) - (channel_change(view, 0) + channel_change(view, 2)) / 2,
                 MORE_GREEN);
  if (rest >= SETTLED_FRAMES) word |= resting_flags(&scene, x, y, view);
  readings->points[point] = word;
}

// Night mode or a new white balance leaves foreground that rests, as a parked car does. But it has
// the background's own edges, or else lies nearly everywhere. A cast over most of the picture would
// hide in the residual at first, so that is counted by itself. `with` counts the points by flag.
INLINE bool is_upheaval(LOCAL const uint* with, uint resting_zones) {
  const bool keeps_edges = with[IS_EDGE] >= 16 && 4 * with[KEEPS_EDGE] >= 3 * with[IS_EDGE];
  const uint most_cast =
      max(max(with[MORE_RED], with[LESS_RED]), max(with[MORE_GREEN], with[LESS_GREEN]));
  return 4 * most_cast >= 3 * POINTS ||
         (keeps_edges && resting_zones >= ZONES / 4 && with[RESTS] >= POINTS / 64) ||
         (resting_zones >= ZONES - 2 && with[RESTS] >= POINTS / 4);
}

// The residual, from blur, roll or a change of tone curve, raises every threshold for this frame,
// so that a bad frame does not flood the mask.
LANE_KERNEL(ITEMS)
find_residual(GLOBAL const Readings* readings, GLOBAL uint* state, Adaptive model) {
  LOCAL_ARRAY Histogram errors;
  LOCAL_ARRAY uint with[FLAGS_END], zones;
  if (item_id() < FLAGS_END) with[item_id()] = 0;
  if (item_id() == 0) zones = 0;
  start_histogram(&errors, 0);
  ulong counts = 0;  // A byte for each flag.
  uint own_zones = 0;
  SPARINGLY_UNROLLED
  for (int turn = 0; turn < POINTS / ITEMS; ++turn) {
    const int point = turn * ITEMS + item_id(), zone_points = MEDIAN_GRID / ZONES_ACROSS;
    const uint word = readings->points[point];
    count_point(&errors, word);
    counts += (word >> MORE_RED) * 0x0002040810204081ul & 0x0101010101010101ul;
    own_zones |= (word >> RESTS & 1) << (point / MEDIAN_GRID / zone_points * ZONES_ACROSS +
                                         point % MEDIAN_GRID / zone_points);
  }
  for (int flag = MORE_RED; counts != 0; ++flag, counts >>= 8) {
    if ((counts & 255) != 0) atomic_add(&with[flag], (uint)(counts & 255));
  }
  if (own_zones != 0) atomic_or(&zones, own_zones);
  const int residual = finish_histogram(&errors);
  const Cells cells = cells_of(state, model);
  Steadying steadying = load_steadying(cells, model);
  steadying.dx = readings->dx;
  steadying.dy = readings->dy;
  steadying.residual = residual;
  steadying.starts_over =
      (DEEP ? steadying.starts_over != 0 : false) || is_upheaval(with, popcount(zones));
  if (steadying.starts_over) steadying.gain = UNIT_GAIN;
  global_barrier();
  if (item_id() == 0) *cells.steadying = steadying;
}
