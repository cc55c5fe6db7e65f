// Relates a frame to the adaptive model: its gain, its shift, and the error that those leave. Each
// is read from a fixed grid of points, so the cost does not grow with the frame; latency bounds it.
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

typedef struct {
  int cell;  // At no shift; negative if the probe has no say.
  uint colour;
  int present_cost;
} Probe;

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

// The median ratio needs no exact alignment, so the last frame's shift serves.
LANE_KERNEL(ITEMS)
find_gain(IMAGE(const Sample, frame), GLOBAL uint* state, Adaptive model, GLOBAL const uint* clean,
          GLOBAL Probe* probes) {
  LOCAL_ARRAY Histogram ratios;
  const Scene scene = scene_of(ROW(frame, 0), frame_pitch, state, model);
  start_histogram(&ratios, UNIT_GAIN);
  SPARING_LOOP
  for (int turn = 0; turn < MEDIAN_GRID * MEDIAN_GRID / ITEMS; ++turn) {
    const int point = turn * ITEMS + item_id();
    const int x = grid_point(point % MEDIAN_GRID, MEDIAN_GRID, model.size.width);
    const int y = grid_point(point / MEDIAN_GRID, MEDIAN_GRID, model.size.height);
    const int now = brightness(colour_at(&scene, x, y));
    const int before = brightness(load_estimate(scene.cells, cell_under(&scene, x, y)).background);
    const bool telling = min(now, before) >= DARK && max(now, before) <= BRIGHT;
    const int ratio = (before * UNIT_GAIN + now / 2) / max(now, 1);
    const uint weight = was_moving(clean, model, x, y) ? 1 : STILL_WEIGHT;
    atomic_add(&ratios.counts[clamp(ratio, UNIT_GAIN / 4, BINS - 1)], telling ? weight : 0);
  }
  const int gain = finish_histogram(&ratios);

  for (int index = item_id(); index < ZONES * ZONE_PROBES; index += ITEMS) {
    const int zone = index / ZONE_PROBES, within = index % ZONE_PROBES;
    const int x = grid_point(zone % ZONES_ACROSS * ZONE_SIDE + within % ZONE_SIDE, PROBE_GRID,
                             model.size.width);
    const int y = grid_point(zone / ZONES_ACROSS * ZONE_SIDE + within / ZONE_SIDE, PROBE_GRID,
                             model.size.height);
    const Estimate present = load_estimate(scene.cells, cell_under(&scene, x, y));
    const uint colour = amplified(colour_at(&scene, x, y), gain);
    probes[index].cell =
        present.seen == 0 || was_moving(clean, model, x, y) ? -1 : cell_at(model, x, y);
    probes[index].colour = colour;
    probes[index].present_cost = probe_cost(colour, present.background);
  }
  global_barrier();
  if (item_id() == 0) scene.cells.steadying->gain = gain;
}

INLINE int shifts_across(Adaptive model) {
  return 2 * model.margin_x + 1;
}

INLINE int shift_count(Adaptive model) {
  return shifts_across(model) * (2 * model.margin_y + 1);
}

// An item takes one shift in one zone. A cell never seen is neither for nor against.
KERNEL(64)
cost_shifts(GLOBAL uint* state, Adaptive model, GLOBAL const Probe* probes, GLOBAL uint* costs) {
  const int shift = group_x() * 64 + item_id();
  if (shift >= shift_count(model)) return;
  const int offset = (shift / shifts_across(model) - model.margin_y) * cells_across(model) +
                     shift % shifts_across(model) - model.margin_x;
  uint cost = 0;
  SPARING_LOOP
  for (int i = 0; i < ZONE_PROBES; ++i) {
    const Probe probe = probes[group_y() * ZONE_PROBES + i];
    const Estimate there =
        load_estimate(cells_of(state, model), probe.cell < 0 ? 0 : probe.cell + offset);
    const int own =
        there.seen != 0 ? probe_cost(probe.colour, there.background) : probe.present_cost;
    cost += probe.cell < 0 ? 0 : own;
  }
  costs[group_y() * shift_count(model) + shift] = cost;
}

// The cheapest shift is taken only if most zones prefer it to the present one: an object before a
// plain wall is not shake.
INLINE Steadying with_best_shift(Steadying steadying, Adaptive model, GLOBAL const uint* costs,
                                 LOCAL uint* cheapest) {
  const int shifts = shift_count(model);
  for (int shift = item_id(); shift < shifts; shift += ITEMS) {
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

// Night mode or a new white balance leaves foreground that rests, as a parked car does. But it has
// the background's own edges, or else lies nearly everywhere. A cast over most of the picture would
// hide in the residual at first, so that is counted by itself.
typedef struct {
  uint resting, zones, edges, kept_edges;
  uint reds, greens;  // The points with more of it, and above them those with less.
} Upheaval;

INLINE uint cast_vote(int change) {
  return change >= LEAST_CAST ? 1 : change <= -LEAST_CAST ? 0x10000 : 0;
}

INLINE int channel_change(View view, int c) {
  return byte_of(view.colour, c) - byte_of(view.background, c);
}

INLINE void note_resting(LOCAL Upheaval* upheaval, const Scene* scene, int point) {
  const int zone_points = MEDIAN_GRID / ZONES_ACROSS;
  atomic_add(&upheaval->resting, 1u);
  atomic_or(&upheaval->zones, 1u << (point / MEDIAN_GRID / zone_points * ZONES_ACROSS +
                                     point % MEDIAN_GRID / zone_points));
  const Size size = scene->model.size;
  const int x = grid_point(point % MEDIAN_GRID, MEDIAN_GRID, size.width);
  const int y = grid_point(point / MEDIAN_GRID, MEDIAN_GRID, size.height);
  const View view = view_at(scene, x, y);
  const View near =
      view_at(scene, min(x + EDGE_REACH, size.width - 1), min(y + EDGE_REACH, size.height - 1));
  const int before = brightness(near.background) - brightness(view.background);
  const int now = brightness(near.colour) - brightness(view.colour);
  if ((int)abs(before) < LEAST_EDGE) return;
  atomic_add(&upheaval->edges, 1u);
  if (3 * now * before >= before * before) atomic_add(&upheaval->kept_edges, 1u);
}

INLINE bool is_of_whole_picture(LOCAL const Upheaval* upheaval) {
  const uint points = MEDIAN_GRID * MEDIAN_GRID;
  const bool keeps_edges = upheaval->edges >= 16 && 4 * upheaval->kept_edges >= 3 * upheaval->edges;
  const uint zones = popcount(upheaval->zones);
  const uint most_cast = max(max(upheaval->reds & 0xffff, upheaval->reds >> 16),
                             max(upheaval->greens & 0xffff, upheaval->greens >> 16));
  return 4 * most_cast >= 3 * points ||
         (keeps_edges && zones >= ZONES / 4 && upheaval->resting >= points / 64) ||
         (zones >= ZONES - 2 && upheaval->resting >= points / 4);
}

// The residual, from blur, roll or a change of tone curve, raises every threshold for this frame,
// so that a bad frame does not flood the mask.
LANE_KERNEL(ITEMS)
find_shift_and_residual(IMAGE(const Sample, frame), GLOBAL uint* state, Adaptive model,
                        GLOBAL const uint* clean, GLOBAL const uint* costs) {
  LOCAL_ARRAY Histogram errors;
  LOCAL_ARRAY uint cheapest;
  LOCAL_ARRAY Upheaval upheaval;
  Scene scene = scene_of(ROW(frame, 0), frame_pitch, state, model);
  if (item_id() == 0) {
    cheapest = 0xffffffffu;
    upheaval.resting = upheaval.zones = upheaval.edges = upheaval.kept_edges = 0;
    upheaval.reds = upheaval.greens = 0;
  }
  start_histogram(&errors, 0);
  scene.steadying = with_best_shift(scene.steadying, model, costs, &cheapest);
  uint resting_turns = 0, reds = 0, greens = 0;
  SPARING_LOOP
  for (int turn = 0; turn < MEDIAN_GRID * MEDIAN_GRID / ITEMS; ++turn) {
    const int point = turn * ITEMS + item_id();
    const int x = grid_point(point % MEDIAN_GRID, MEDIAN_GRID, model.size.width);
    const int y = grid_point(point / MEDIAN_GRID, MEDIAN_GRID, model.size.height);
    const uint rest = scene.cells.stays[cell_under(&scene, x, y)].y >> 16;
    resting_turns |= (uint)(rest >= SETTLED_FRAMES) << turn;
    const View view = view_at(&scene, x, y);
    reds += cast_vote(channel_change(view, 0) - channel_change(view, 2));
    greens += cast_vote(channel_change(view, 1) -
                        (channel_change(view, 0) + channel_change(view, 2)) / 2);
    atomic_add(
        &errors.counts[distance_between(feature_of(view.colour), feature_of(view.background))],
        was_moving(clean, model, x, y) ? 1u : STILL_WEIGHT);
  }
  if (reds != 0) atomic_add(&upheaval.reds, reds);
  if (greens != 0) atomic_add(&upheaval.greens, greens);
  for (; resting_turns != 0; resting_turns &= resting_turns - 1)
    note_resting(&upheaval, &scene, lowest_bit(resting_turns) * ITEMS + item_id());
  scene.steadying.residual = finish_histogram(&errors);
  scene.steadying.starts_over =
      (DEEP && scene.steadying.starts_over) || is_of_whole_picture(&upheaval);
  if (scene.steadying.starts_over) scene.steadying.gain = UNIT_GAIN;
  global_barrier();
  if (item_id() == 0) *scene.cells.steadying = scene.steadying;
}
