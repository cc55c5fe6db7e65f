// Aggregates costs along paths. A team walks one line of the image, with a pixel's path costs in
// its registers as sgm_sums.h lays out, and computes each cost as it goes: there is no cost volume.
//
// The first launch stores the sums, and later ones add to them. With ATOMIC_SUMS several directions
// cross one band of rows at once, so that their additions meet in the cache and the volume passes
// through memory once for all of them. Then the population counts of the costs bound the kernel.
//
// Diagonals wrap round the image's sides, so all lines of a direction are equally long. The lanes
// work out CHUNK steps' addresses and penalties side by side, which leaves a step only its
// recurrence.
//
// Defines: those of sgm_sums.h; GROUP_SIZE; RUN; CHUNK, a multiple of 32; BATCH, the steps whose
// loads are in flight together, which divides it; ATOMIC_SUMS.

#include "stereo/sgm_search.h"
#include "stereo/sgm_sums.h"

#define TEAMS (GROUP_SIZE / LANE_COUNT)

// A path cost that never wins.
#define FAR 0x2000u

// The change of grey that halves P2.
#define EDGE 6

// The host's PathStage::Leg: what one launch walks.
typedef struct {
  uint directions;  // Four bits for each row of the grid.
  int first_step, steps;
  int p1, p2;
} Leg;

// Directions come in opposite pairs: along rows, along columns, and the two diagonals.
INLINE int line_count(Size size, int direction) {
  return direction < 2 ? size.height : size.width;
}

INLINE int line_length(Size size, int direction) {
  return direction < 2 ? size.width : size.height;
}

// The left descriptor; P2 - P1 in both halves; where the right descriptors start; whose sums.
// A P2 of 0 forgets the path so far, and that is how one begins.
INLINE uint4 plan_step(Search search, Leg leg, int direction, int line, int step,
                       GLOBAL const uint* left_descriptors, GLOBAL const uchar* greys) {
  const int width = search.size.width;
  const int sense = direction & 1 ? -1 : 1;
  const int along = sense > 0 ? step : line_length(search.size, direction) - 1 - step;
  const int slant = direction < 4 ? 0 : direction < 6 ? 1 : -1;
  const int dx = direction < 2 ? sense : sense * slant;
  const int dy = direction < 2 ? 0 : sense;
  const int x = direction < 2 ? along : (line + width + slant * (along % width)) % width;
  const int y = direction < 2 ? line : along;

  const int pixel = y * width + x;
  const bool begins = step == 0 || (uint)(x - dx) >= (uint)width;
  const int change = greys[pixel] - greys[begins ? pixel : pixel - dy * width - dx];
  const int p2 = begins ? 0 : max(leg.p1, leg.p2 * EDGE / (EDGE + max(change, -change)));
  const int copy = first_place(search, x) & (RUN - 1);
  const int volume = BYTE_SUMS ? direction & 1 : 0;
  return make_uint4(left_descriptors[pixel], TWICE(p2 - leg.p1),
                    copy_start(search, y, copy) + first_place(search, x) - copy,
                    (uint)(volume * width * search.size.height + pixel));
}

INLINE void load_run(GLOBAL const uint* from, uint* to) {
#if RUN == 4
  const uint4 run = *(GLOBAL const uint4*)from;
  to[0] = run.x, to[1] = run.y, to[2] = run.z, to[3] = run.w;
#elif RUN == 2
  const uint2 run = *(GLOBAL const uint2*)from;
  to[0] = run.x, to[1] = run.y;
#else
  to[0] = *from;
#endif
}

// The lane's costs at a step, whose right descriptors start at `right`.
INLINE void match(uint left, GLOBAL const uint* right, uint* costs) {
  UNROLLED
  for (int k = 0; k < WORDS; k += RUN) {
    uint low[RUN], high[RUN];
    load_run(right + k, low);
    load_run(right + HALF + k, high);
    UNROLLED
    for (int i = 0; i < RUN; ++i) {
      costs[k + i] = popcount(left ^ low[i]) + popcount(left ^ high[i]) * 0x10000u;
    }
  }
}

// The team's least path cost, in both halves.
INLINE uint least_of(LOCAL uint* scratch, const uint* path) {
  uint least = path[0];
  UNROLLED
  for (int k = 1; k < WORDS; k += 2) {
    least = min3_halves(least, path[k], path[min(k + 1, WORDS - 1)]);
  }
  return lane_min(scratch, min3_halves(least, least, word_at_byte(least, least, 2)));
}

INLINE void put_sum(GLOBAL uint* sum, uint value, bool stores) {
  if (stores) {
    *sum = value;
  } else if (ATOMIC_SUMS) {
    atomic_add(sum, value);
  } else {
    *sum += value;
  }
}

// One step. Path costs are kept P1 too high, so that adding P2 - P1 to the least never borrows, and
// the whole recurrence is two instructions a word on a card that has them.
INLINE void advance(LOCAL uint* scratch, Search search, uint p1, uint p2_less_p1, const uint* costs,
                    uint* path, GLOBAL uint* sums, bool writes, bool stores, uint cost_mask) {
  const int slot = lane_slot();
  uint before = lane_shuffle(scratch, path[WORDS - 1], slot == 0 ? LANES - 1 : slot - 1);
  uint beyond = lane_shuffle(scratch, path[0], slot == LANES - 1 ? 0 : slot + 1);
  if (slot == 0) before = before << 16 | FAR;
  if (slot == LANES - 1) beyond = beyond >> 16 | FAR << 16;
  const uint least = least_of(scratch, path);

  uint even_share = 0;
  UNROLLED
  for (int k = 0; k < WORDS; ++k) {
    const uint after = k == WORDS - 1 ? beyond : path[min(k + 1, WORDS - 1)];
    const uint cheapest =
        add_min_halves(min3_halves(before, after, least + p2_less_p1), p1, path[k]);
    before = path[k];
    path[k] = (cheapest + costs[k] + (p1 - least)) | padding(search, k, FAR);

    const uint share = cheapest - least + (costs[k] & cost_mask);
    if (!BYTE_SUMS) {
      if (writes) put_sum(sums + k * LANES, share, stores);
    } else if (k & 1) {
      if (writes) put_sum(sums + k / 2 * LANES, even_share + share * 256u, stores);
    }
    even_share = share;
  }
}

INLINE void walk(LOCAL uint* scratch, LOCAL uint4* plans, Search search, Leg leg, bool stores,
                 GLOBAL const uint* left_descriptors, GLOBAL const uchar* greys,
                 GLOBAL const uint* right_descriptors, GLOBAL uint* carried, GLOBAL uint* sums) {
  const int direction = (leg.directions >> (4 * group_y())) & 15;
  const int lines = line_count(search.size, direction);
  const int length = line_length(search.size, direction);
  // A group's lines are RUN apart, so that they read the same copy of the descriptors.
  const int team = item_id() / LANE_COUNT;
  const int first_line = group_x() / RUN * RUN * TEAMS + group_x() % RUN;
  const bool has_line = first_line + team * RUN < lines;
  const int line = has_line ? first_line + team * RUN : 0;
  const int end = first_line < lines ? min(leg.first_step + leg.steps, length) : 0;
  const int write_end = has_line && lane_id() < LANES ? end : 0;

  LOCAL uint4* plan = plans + team * CHUNK;
  right_descriptors += lane_slot() * WORDS;
  sums += lane_slot();
  const int most_lines = max(search.size.width, search.size.height);
  carried += (group_y() * most_lines + line) * HALF + lane_slot();

  uint path[WORDS];
  const bool resumes = has_line && leg.first_step > 0 && leg.first_step < end;
  UNROLLED
  for (int k = 0; k < WORDS; ++k) path[k] = resumes ? carried[k * LANES] : TWICE(leg.p1);

  for (int chunk = leg.first_step; chunk < end; chunk += CHUNK) {
    SPARING_LOOP
    for (int i = 0; i < CHUNK / LANE_COUNT; ++i) {
      const int index = i * LANE_COUNT + lane_id();
      plan[index] = plan_step(search, leg, direction, line, min(chunk + index, end - 1),
                              left_descriptors, greys);
    }
    global_barrier();
    ROLLED
    for (int index = 0; index < min(CHUNK, end - chunk); index += BATCH) {
      uint4 steps[BATCH];
      uint costs[BATCH][WORDS];
      UNROLLED
      for (int i = 0; i < BATCH; ++i) {
        steps[i] = plan[index + i];
        match(steps[i].x, right_descriptors + steps[i].z, costs[i]);
      }
#if BATCH > 1
      UNROLLED
#endif
      for (int i = 0; i < BATCH; ++i) {
        advance(scratch, search, TWICE(leg.p1), steps[i].y, costs[i], path,
                sums + (ulong)steps[i].w * PIXEL_WORDS, chunk + index + i < write_end, stores,
                stores && direction == 0 ? 0xffffffffu : 0u);
      }
    }
    local_barrier();
  }

  if (leg.first_step < write_end && end < length) {
    UNROLLED
    for (int k = 0; k < WORDS; ++k) carried[k * LANES] = path[k];
  }
  closing_barrier();
}

LANE_KERNEL(GROUP_SIZE)
start_sums(Search search, Leg leg, GLOBAL const uint* left_descriptors, GLOBAL const uchar* greys,
           GLOBAL const uint* right_descriptors, GLOBAL uint* carried, GLOBAL uint* sums) {
  LANE_SCRATCH(scratch, GROUP_SIZE);
  LOCAL_ARRAY uint4 plans[TEAMS * CHUNK];
  walk(scratch, plans, search, leg, true, left_descriptors, greys, right_descriptors, carried,
       sums);
}

LANE_KERNEL(GROUP_SIZE)
add_paths(Search search, Leg leg, GLOBAL const uint* left_descriptors, GLOBAL const uchar* greys,
          GLOBAL const uint* right_descriptors, GLOBAL uint* carried, GLOBAL uint* sums) {
  LANE_SCRATCH(scratch, GROUP_SIZE);
  LOCAL_ARRAY uint4 plans[TEAMS * CHUNK];
  walk(scratch, plans, search, leg, false, left_descriptors, greys, right_descriptors, carried,
       sums);
}
