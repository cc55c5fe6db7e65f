// Tree-reweighted message passing along whole rows and columns at once (Xu, Ajanthan and Hartley,
// 2020). It finds labels near the best, for the moves to start from.
//
// SPAN items walk a line there and back, each with one label. At every step they pass their beliefs
// through local memory, and each takes the least over the labels that its pair costs tell apart;
// the rest all cost the table's greatest. The steps' latency bounds it, so loads are made a chunk
// ahead.
//
// Costs are scaled so that a message fits 14 bits. That only moves the start: the moves are exact.
//
// Defines: GROUP_SIZE, a multiple of SPAN; SPAN, a power of two.

#include "labels/table_energy.h"

#define LINES (GROUP_SIZE / SPAN)
#define CHUNK (MANY_REGISTERS && GROUP_SIZE == 64 ? 32 : 8)
#define TEAMS_IN_LINE (SPAN / LANE_COUNT)
#define OUT_OF_REACH 0x3fffffff

typedef struct {
  int labels;
  int up, down;     // The shifts from an energy's units to those of messages.
  int reach, taps;  // Label b meets `taps` labels from b - reach on, round the circle.
  int greatest;     // In the table, shifted up.
} Scale;

// The least weight, negated, and the greatest.
KERNEL(GROUP_SIZE) find_weights(ENERGY_PARAMETERS, GLOBAL int* range) {
  LOCAL_ARRAY int own_range[2];
  const Energy energy = ENERGY_OF_PARAMETERS;
  const int x = group_x() * GROUP_SIZE + item_id(), y = group_y();
  if (item_id() < 2) own_range[item_id()] = 0;
  local_barrier();
  UNROLLED
  for (int axis = 0; axis < 2; ++axis) {
    if (x + 1 - axis >= size.width || y + axis >= size.height) continue;
    const int weight = weight_of(&energy, x, y, axis);
    atomic_max(&own_range[weight >= 0], weight >= 0 ? weight : -max(weight, -0x7fffffff));
  }
  local_barrier();
  if (item_id() < 2) atomic_max(range + item_id(), own_range[item_id()]);
}

// A label that costs more than four edges over the cheapest can never win, so 16 bits are enough.
KERNEL(GROUP_SIZE)
start_messages(ENERGY_PARAMETERS, Scale scale, GLOBAL ushort* own_costs, GLOBAL uint2* messages) {
  const Energy energy = ENERGY_OF_PARAMETERS;
  const int x = group_x() * GROUP_SIZE + item_id(), y = group_y();
  if (x >= size.width) return;
  int least = 0x7fffffff;
  SPARING_LOOP
  for (int label = 0; label < scale.labels; ++label)
    least = min(least, cost_of(&energy, x, y, label));
  const uint first = (uint)(y * size.width + x) * scale.labels;
  SPARING_LOOP
  for (int label = 0; label < scale.labels; ++label) {
    const uint above = ((uint)cost_of(&energy, x, y, label) - (uint)least) >> scale.down;
    own_costs[first + label] = (ushort)min(min(above, 0xffffu) << scale.up, 0xffffu);
    messages[first + label] = make_uint2(0, 0);
  }
}

typedef struct {
  int beliefs[2][LINES][2 * SPAN];  // Twice over, so that the circle needs no remainder.
  uint leasts[2][GROUP_SIZE];
  int stored[CHUNK][GROUP_SIZE], weights[CHUNK][GROUP_SIZE];
} Shared;

// One direction along the lines. Its table has a row for each tap, with a column for each label.
INLINE void sweep(LOCAL Shared* shared, LOCAL uint* scratch, const Energy* energy, Scale scale,
                  int axis, int back, GLOBAL const int* tables, GLOBAL const ushort* own_costs,
                  GLOBAL uint2* messages) {
  const Size size = energy->size;
  const int lines = axis == 0 ? size.height : size.width,
            steps = (axis == 0 ? size.width : size.height) - 1;
  const int place = item_id() / SPAN, line = min(group_x() * LINES + place, lines - 1);
  const int label = min(item_id() % SPAN, scale.labels - 1);
  const bool is_real = item_id() % SPAN == label && group_x() * LINES + place == line;
  const int stride = (axis == 0 ? 1 : size.width) * scale.labels;
  const uint origin = (uint)(axis == 0 ? line * size.width : line) * scale.labels + label;
  const int first_met =
      label >= scale.reach ? label - scale.reach : label - scale.reach + scale.labels;

  // A load that is not needed goes to the tables: with a branch, each would wait for the last.
  const bool is_weighted = (energy->weighted_axes >> axis & 1) != 0;
  GLOBAL const int* weights = !is_weighted ? tables
                              : axis == 0  ? energy->right.origin + line * energy->right.pitch
                                           : energy->down.origin + line;
  const uint weight_stride = !is_weighted ? 0 : axis == 0 ? 1 : energy->down.pitch;
  GLOBAL const int* table = tables + back * scale.taps * scale.labels;

  int carried = 0;
  for (int chunk = 0; chunk < steps; chunk += CHUNK) {
    SPARINGLY_UNROLLED
    for (int i = 0; i < hidden_count(CHUNK); ++i) {
      const int step = min(chunk + i, steps - 1), at = back ? steps - step : step;
      const uint node = origin + (uint)at * stride;
      const uint2 both = *(is_real ? messages + node : (GLOBAL const uint2*)tables);
      const uint along = axis == 0 ? both.x : both.y, across = axis == 0 ? both.y : both.x;
      const int weight = weights[(at - back) * weight_stride];
      shared->stored[i][item_id()] = (int)(own_costs[node] + (across & 0xffff) + (across >> 16)) -
                                     (int)(back ? along & 0xffff : along >> 16);
      shared->weights[i][item_id()] = is_weighted ? weight : 1;
    }
    const int count = min(CHUNK, steps - chunk);
    ROLLED
    for (int i = 0; i < count; i += hidden_count(1)) {
      LOCAL int* beliefs = shared->beliefs[i % 2][place];
      // The offset keeps it positive.
      const int belief = ((shared->stored[i][item_id()] + carried) >> 1) + 0x4000;
      if (item_id() % SPAN == label)
        beliefs[label] = beliefs[label + scale.labels] = belief << scale.down;
      uint least = is_real ? (uint)belief : OUT_OF_REACH;
#if SPAN >= LANE_COUNT
      least = lane_min(scratch, least);
      if (lane_id() == 0) shared->leasts[i % 2][team_id()] = least;
      local_barrier();
      UNROLLED
      for (int team = 0; team < TEAMS_IN_LINE; ++team)
        least = min(least, shared->leasts[i % 2][place * TEAMS_IN_LINE + team]);
#else
      shared->leasts[i % 2][item_id()] = least;
      local_barrier();
      UNROLLED
      for (int other = 0; other < SPAN; ++other)
        least = min(least, shared->leasts[i % 2][place * SPAN + other]);
#endif
      const int weight = shared->weights[i][item_id()],
                floor_of_all = (int)(min(least, (uint)belief) << scale.down);
      int best = floor_of_all + weight * scale.greatest;
      for (int tap = 0; tap < scale.taps; ++tap)
        best = min(best, beliefs[first_met + tap] + weight * table[tap * scale.labels + label]);
      carried = (best - floor_of_all) >> scale.down;
      const int next = back ? steps - (chunk + i) - 1 : chunk + i + 1;
      if (is_real)
        ((GLOBAL ushort*)(messages + (origin + (uint)next * stride)))[2 * axis + back] =
            (ushort)carried;
    }
  }
}

// `tables` has the one for going forward, and then its transpose.
LANE_KERNEL(GROUP_SIZE)
pass_messages(ENERGY_PARAMETERS, Scale scale, int axis, GLOBAL const int* tables,
              GLOBAL const ushort* own_costs, GLOBAL uint2* messages) {
  LOCAL_ARRAY Shared shared;
  LANE_SCRATCH(scratch, GROUP_SIZE);
  const Energy energy = ENERGY_OF_PARAMETERS;
  ROLLED
  for (int back = 0; back < hidden_count(2); ++back) {
    sweep(&shared, scratch, &energy, scale, axis, back, tables, own_costs, messages);
    global_barrier();
  }
}

KERNEL(GROUP_SIZE)
choose_labels(Size size, int label_count, GLOBAL const ushort* own_costs,
              GLOBAL const uint2* messages, IMAGE(int, labels)) {
  const int x = group_x() * GROUP_SIZE + item_id(), y = group_y();
  if (x >= size.width) return;
  const uint first = (uint)(y * size.width + x) * label_count;
  uint best = 0xffffffffu;
  SPARING_LOOP
  for (int label = 0; label < label_count; ++label) {
    const uint2 both = messages[first + label];
    const uint sums = both.x + both.y;
    best = min(best, (own_costs[first + label] + (sums & 0xffff) + (sums >> 16)) << 8 | label);
  }
  ROW(labels, y)[x] = best & 255;
}
