// Aggregates costs along paths on NVIDIA's cards, two candidates to an instruction. A team walks
// one line of the image, with a pixel's path costs in its registers as sgm_sums.h lays out, and
// computes each cost as it goes: there is no cost volume.
//
// The first launch stores the sums, and later ones add to them. With ATOMIC_SUMS several directions
// go down or up the image abreast, so that their additions meet in the cache and the volume passes
// through memory once for all of them. The rate of those atomic additions then bounds the kernel.
//
// A small image has too few lines in one direction to fill a card. With CLEARED_SUMS its sums start
// at zero, and all directions add to them in one launch.
//
// The lanes work out CHUNK steps' addresses and penalties side by side, which leaves a step only
// its recurrence.
//
// Defines: those of sgm_sums.h; GROUP_SIZE; RUN; CHUNK, a multiple of 32; AHEAD, how many steps
// early the right descriptors are loaded, a power of two; ATOMIC_SUMS; CLEARED_SUMS.

#include "stereo/sgm_plan.h"
// After sgm_plan.h, which brings the Search.
#include "nvidia/sgm_sums.h"

#define TEAMS (GROUP_SIZE / LANE_COUNT)

// What holds for a lane at every step.
typedef struct {
  uint slot, p1;
  // Where its words meet those of the lanes beside it. The last lane's low halves run on into the
  // first lane's high halves, and past both ends lies FAR.
  uint before, before_factor, before_far;
  uint beyond, beyond_bytes;
  uint stores, adds_costs;
} Lane;

INLINE Lane own_lane(Sweep sweep, bool stores, int direction) {
  const bool first = lane_slot() == 0, last = lane_slot() == LANES - 1;
  const Lane lane = {pinned(lane_slot()),
                     pinned(TWICE(sweep.p1)),
                     pinned(first ? LANES - 1 : lane_slot() - 1),
                     pinned(first ? 0x10000u : 1u),
                     pinned(first ? FAR : 0u),
                     pinned(last ? 0 : lane_slot() + 1),
                     pinned(last ? 2 : 0),
                     stores,
                     (stores || CLEARED_SUMS) && direction == 0};
  return lane;
}

// The right descriptors of RUN words' candidates: for the low halves, and then for the high.
INLINE void load_run(GLOBAL const uint* own, uint* rights) {
  UNROLLED
  for (int k = 0; k < 2 * RUN; k += RUN) {
    GLOBAL const uint* from = own + (k == 0 ? 0 : HALF);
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

// The team's least path cost, in both halves.
INLINE uint least_of(LOCAL uint* scratch, uint* path) {
  uint least = path[0];
  UNROLLED
  for (int k = 1; k < WORDS; k += 2) {
    least = min3_halves(least, path[k], path[min(k + 1, WORDS - 1)]);
  }
  return lane_min(scratch, least_half_twice(least));
}

// The sums of RUN words.
INLINE void put_run(GLOBAL uint* own, const uint* values, bool stores) {
  UNROLLED
  for (int j = 0; j < SUM_WORDS * RUN / WORDS; ++j) {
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

// One step, RUN words at a time so that few registers are live. It uses up `rights`, and refills
// them from `later_rights`.
//
// Path costs are kept P1 too high, so that adding P2 - P1 to the least never borrows, and the
// recurrence takes two instructions a word on a card that has them.
INLINE void advance(LOCAL uint* scratch, Search search, Lane lane, uint4 step, bool writes,
                    GLOBAL const uint* later_rights, uint* rights, uint* path, GLOBAL uint* sums) {
  uint before =
      lane_shuffle(scratch, path[WORDS - 1], lane.before) * lane.before_factor + lane.before_far;
  const uint beyond =
      word_at_byte(lane_shuffle(scratch, path[0], lane.beyond), FAR, lane.beyond_bytes);
  const uint least = least_of(scratch, path);

  UNROLLED
  for (int first = 0; first < WORDS; first += RUN) {
    uint* run = rights + 2 * first;
    uint shares[RUN];
    UNROLLED
    for (int i = 0; i < RUN; ++i) {
      const int k = first + i;
      const uint cost = join_halves(popcount(step.x ^ run[i]), popcount(step.x ^ run[RUN + i]));
      const uint after = k == WORDS - 1 ? beyond : path[min(k + 1, WORDS - 1)];
      const uint extra =
          add_min_halves(min3_halves(before, after, least + step.y), lane.p1, path[k]) - least;
      before = path[k];
      path[k] = (extra + cost + lane.p1) | padding(search, k, FAR);
      shares[i] = extra + lane.adds_costs * cost;
    }
    load_run(later_rights + first, run);
    if (writes) put_run(sums + first * SUM_WORDS / WORDS * LANES, shares, lane.stores);
  }
}

// Takes `count` planned steps, and writes the sums of the first `written`.
INLINE void follow_plan(LOCAL uint* scratch, LOCAL const uint4* plan, int count, int written,
                        Search search, Lane lane, GLOBAL const uint* descriptors, uint* path,
                        GLOBAL uint* sums) {
  uint rights[AHEAD][2 * WORDS];
  UNROLLED
  for (int i = 0; i < AHEAD; ++i) {
    UNROLLED
    for (int k = 0; k < WORDS; k += RUN) {
      load_run(descriptors + (plan[i].z + lane.slot * WORDS) + k, rights[i] + 2 * k);
    }
  }
  ROLLED
  for (int turn = 0; turn < count; turn += AHEAD) {
    LOCAL const uint4* later = plan + ((turn + AHEAD) & (CHUNK - 1));
#if AHEAD > 1
    UNROLLED
#endif
    for (int i = 0; i < AHEAD; ++i) {
      const uint4 step = plan[turn + i];
      advance(scratch, search, lane, step, turn + i < written,
              descriptors + (later[i].z + lane.slot * WORDS), rights[i], path,
              sums + lane.slot + (ulong)step.w * PIXEL_WORDS);
    }
  }
}

INLINE void walk(LOCAL uint* scratch, LOCAL uint4* plans, Search search, Sweep sweep, bool stores,
                 GLOBAL const uint* left_descriptors, GLOBAL const uchar* greys,
                 GLOBAL const uint* right_descriptors, GLOBAL uint* sums) {
  const int direction = (sweep.directions >> (4 * group_y())) & 15;
  const int lines = line_count(search.size, direction);
  // A group's lines are RUN apart, so that they read the same copy of the descriptors.
  const int team = team_id();
  const int first_line = group_x() / RUN * RUN * TEAMS + group_x() % RUN;
  const bool has_line = first_line + team * RUN < lines;
  const int line = has_line ? first_line + team * RUN : 0;
  const int end = first_line < lines ? line_length(search.size, direction) : 0;
  const int write_end = has_line && lane_id() < LANES ? end : 0;

  LOCAL uint4* plan = plans + team * CHUNK;
  const Lane lane = own_lane(sweep, stores, direction);
  uint path[WORDS];
  UNROLLED
  for (int k = 0; k < WORDS; ++k) path[k] = lane.p1;

  for (int chunk = 0; chunk < end; chunk += CHUNK) {
    for (int i = 0; i < CHUNK / LANE_COUNT; ++i) {
      const int index = i * LANE_COUNT + lane_id();
      uint4 step = plan_step(search, sweep, direction, line, min(chunk + index, end - 1),
                             left_descriptors, greys);
      step.y = TWICE(step.y);
      plan[index] = step;
      // Along a row, each step reaches one descriptor that no other line brings into the cache.
      if (direction < 2) warm_cache(right_descriptors + step.z + direction * (2 * HALF - 1));
    }
    local_barrier();
    follow_plan(scratch, plan, min(CHUNK, end - chunk), pinned(write_end - chunk), search, lane,
                right_descriptors, path, sums);
    local_barrier();
  }
}

LANE_KERNEL(GROUP_SIZE)
start_sums(Search search, Sweep sweep, GLOBAL const uint* left_descriptors,
           GLOBAL const uchar* greys, GLOBAL const uint* right_descriptors, GLOBAL uint* sums) {
  LANE_SCRATCH(scratch, GROUP_SIZE);
  LOCAL_ARRAY uint4 plans[TEAMS * CHUNK];
  walk(scratch, plans, search, sweep, true, left_descriptors, greys, right_descriptors, sums);
}

LANE_KERNEL(GROUP_SIZE)
add_paths(Search search, Sweep sweep, GLOBAL const uint* left_descriptors,
          GLOBAL const uchar* greys, GLOBAL const uint* right_descriptors, GLOBAL uint* sums) {
  LANE_SCRATCH(scratch, GROUP_SIZE);
  LOCAL_ARRAY uint4 plans[TEAMS * CHUNK];
  walk(scratch, plans, search, sweep, false, left_descriptors, greys, right_descriptors, sums);
}
