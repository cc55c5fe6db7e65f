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
// Defines: those of sgm_sums.h; GROUP_SIZE; RUN; CHUNK, a multiple of 32; AHEAD, how many steps
// early the right descriptors are loaded, 0 or a power of two; ATOMIC_SUMS.

#include "stereo/sgm_search.h"
#include "stereo/sgm_sums.h"

#define TEAMS (GROUP_SIZE / LANE_COUNT)
#define TURN (AHEAD > 0 ? AHEAD : 1)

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

// NVIDIA's compiler would work a lane's constants out again at every step, a sixth of all the work.
// It cannot see through a shuffle.
INLINE uint pinned(uint value) {
#ifdef NVIDIA_SM
  value = shuffle_in_hardware(value, lane_id());
#endif
  return value;
}

// Where a lane's words meet those of the lanes beside it. The last lane's low halves run on into
// the first lane's high halves, and past both ends lies FAR.
typedef struct {
  uint slot;
  uint lane_before, before_factor, before_far;
  uint lane_beyond, beyond_bytes;
} Seams;

INLINE Seams find_seams() {
  const bool first = lane_slot() == 0, last = lane_slot() == LANES - 1;
  const Seams seams = {pinned(lane_slot()),
                       pinned(first ? LANES - 1 : lane_slot() - 1),
                       pinned(first ? 0x10000u : 1u),
                       pinned(first ? FAR : 0u),
                       pinned(last ? 0 : lane_slot() + 1),
                       pinned(last ? 2 : 0)};
  return seams;
}

// The right descriptors of a lane's candidates, for the low halves and then the high.
INLINE void load_rights(GLOBAL const uint* descriptors, Seams seams, uint start, uint* rights) {
  GLOBAL const uint* own = descriptors + (start + seams.slot * WORDS);
  UNROLLED
  for (int k = 0; k < 2 * WORDS; k += RUN) {
    GLOBAL const uint* from = own + (k < WORDS ? k : HALF + k - WORDS);
#if RUN == 4
    const uint4 run = *(GLOBAL const uint4*)from;
    rights[k] = run.x, rights[k + 1] = run.y, rights[k + 2] = run.z, rights[k + 3] = run.w;
#elif RUN == 2
    const uint2 run = *(GLOBAL const uint2*)from;
    rights[k] = run.x, rights[k + 1] = run.y;
#else
    rights[k] = *from;
#endif
  }
}

INLINE void match(uint left, const uint* rights, uint* costs) {
  UNROLLED
  for (int k = 0; k < WORDS; ++k) {
    costs[k] = join_halves(popcount(left ^ rights[k]), popcount(left ^ rights[WORDS + k]));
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

// One step, after which `extras` holds what the path adds to each cost. Path costs are kept P1 too
// high, so that adding P2 - P1 to the least never borrows, and the recurrence takes two
// instructions a word on a card that has them.
INLINE void advance(LOCAL uint* scratch, Search search, Seams seams, uint p1, uint p2_less_p1, const uint* costs,
                    uint* path, uint* extras) {
  uint before = lane_shuffle(scratch, path[WORDS - 1], seams.lane_before) * seams.before_factor + seams.before_far;
  const uint beyond = word_at_byte(lane_shuffle(scratch, path[0], seams.lane_beyond), FAR, seams.beyond_bytes);
  const uint least = least_of(scratch, path);

  UNROLLED
  for (int k = 0; k < WORDS; ++k) {
    const uint after = k == WORDS - 1 ? beyond : path[min(k + 1, WORDS - 1)];
    extras[k] = add_min_halves(min3_halves(before, after, least + p2_less_p1), p1, path[k]) - least;
    before = path[k];
    path[k] = (extras[k] + costs[k] + p1) | padding(search, k, FAR);
  }
}

INLINE void put_sums(GLOBAL uint* own, const uint* values, bool stores) {
  UNROLLED
  for (int j = 0; j < SUM_WORDS; ++j) {
#if BYTE_SUMS
    const uint word = values[2 * j] + values[2 * j + 1] * 256u;
#else
    const uint word = values[j];
#endif
    if (stores) {
      own[j * LANES] = word;
    } else if (ATOMIC_SUMS) {
      atomic_add(own + j * LANES, word);
    } else {
      own[j * LANES] += word;
    }
  }
}

// Takes `count` planned steps, and writes the sums of the first `written`.
INLINE void follow_plan(LOCAL uint* scratch, LOCAL const uint4* plan, int count, int written, Search search, Seams seams, uint p1, bool stores, bool adds_costs,
                        GLOBAL const uint* right_descriptors, uint* path, GLOBAL uint* sums) {
  uint rights[TURN][2 * WORDS];
  UNROLLED
  for (int i = 0; i < AHEAD; ++i) load_rights(right_descriptors, seams, plan[i].z, rights[i]);
  ROLLED
  for (int turn = 0; turn < count; turn += TURN) {
    LOCAL const uint4* next = plan + ((turn + TURN) & (CHUNK - 1));
#if TURN > 1
    UNROLLED
#endif
    for (int i = 0; i < TURN; ++i) {
      const uint4 step = plan[turn + i];
      uint costs[WORDS], extras[WORDS];
      if (AHEAD == 0) load_rights(right_descriptors, seams, step.z, rights[i]);
      match(step.x, rights[i], costs);
      if (AHEAD > 0) load_rights(right_descriptors, seams, next[i].z, rights[i]);
      advance(scratch, search, seams, p1, step.y, costs, path, extras);
      UNROLLED
      for (int k = 0; k < WORDS; ++k) extras[k] += adds_costs * costs[k];
      if (turn + i < written) put_sums(sums + (ulong)step.w * PIXEL_WORDS, extras, stores);
    }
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
  const Seams seams = find_seams();
 const uint p1 = pinned(TWICE(leg.p1));
  sums += seams.slot;
  const int most_lines = max(search.size.width, search.size.height);
  carried += (group_y() * most_lines + line) * HALF + lane_slot();

  uint path[WORDS];
  const bool resumes = has_line && leg.first_step > 0 && leg.first_step < end;
  UNROLLED
  for (int k = 0; k < WORDS; ++k) path[k] = resumes ? carried[k * LANES] : p1;

  for (int chunk = leg.first_step; chunk < end; chunk += CHUNK) {
    SPARING_LOOP
    for (int i = 0; i < CHUNK / LANE_COUNT; ++i) {
      const int index = i * LANE_COUNT + lane_id();
      plan[index] = plan_step(search, leg, direction, line, min(chunk + index, end - 1),
                              left_descriptors, greys);
    }
    global_barrier();
    follow_plan(scratch, plan, min(CHUNK, end - chunk), pinned(write_end - chunk), search, seams, p1,
                stores, stores && direction == 0, right_descriptors, path, sums);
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
