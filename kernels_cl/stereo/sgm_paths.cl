// Aggregates costs along paths. A crew of CREW items walks one line of the image. Each holds the
// path costs of DEPTH neighbouring candidates in its registers, and computes each matching cost as
// it goes: there is no cost volume.
//
// At every step the items pass their first, last and least path cost through local memory. That
// costs the same whatever the depth, so crews are as small as still fills the device. Path costs
// are never brought back to zero: 32 bits hold the longest line's. Instruction issue bounds the
// kernel, and on an iGPU so does the traffic of the sums.
//
// The first launch stores the sums, and later ones add to them. With ATOMIC_SUMS several directions
// share a launch, for a device that one would not fill.
//
// Defines: those of sgm_sums.h and sgm_plan.h; GROUP_SIZE; CREW, a power of two from 4 to
// LANE_COUNT or a multiple of it; DEPTH, a multiple of 4; CHUNK, a multiple of CREW; ATOMIC_SUMS.

#include "stereo/sgm_plan.h"
#include "stereo/sgm_sums.h"

#define CREWS (GROUP_SIZE / CREW)
#define LANES DIVIDE_UP(CANDIDATES, DEPTH)  // The others shadow the last, and write nothing.
#define LAST_DEPTH (CANDIDATES - (LANES - 1) * DEPTH)
#define ITEM_WORDS (DEPTH / SUMS_PER_WORD)
#define WIDTH (ITEM_WORDS % 4 == 0 ? 4 : ITEM_WORDS % 2 == 0 ? 2 : 1)
// Loads that are made before the barriers, as registers allow.
#define EARLY_SUMS (SUB_GROUP_TEAMS ? 0 : DEPTH <= 8)
#define EARLY_RIGHTS (SUB_GROUP_TEAMS ? 0 : DEPTH <= 8 ? DEPTH : 4)
#define NEVER 0x40000000  // A path cost that never wins.

#if CREW <= LANE_COUNT
#define crew_barrier team_barrier
#else
#define crew_barrier local_barrier
#endif

typedef struct {
  uint4 plans[CHUNK][CREWS];
  union {
    uint4 quads[GROUP_SIZE / 4];
    int each[GROUP_SIZE];
  } leasts;
  int firsts[GROUP_SIZE + 1], lasts[GROUP_SIZE + 1];  // Both end in NEVER.
} Shared;

typedef struct {
  int crew, slot;
  int before, beyond;  // The items whose candidates meet its own.
  bool stores, adds_costs, writes;
} Lane;

INLINE int least_of_crew(LOCAL const Shared* shared, Lane lane) {
  uint least = NEVER;
  // Intel's compiler would load a large crew's all at once, and run out of registers.
#if LANES * DEPTH > (ATOMIC_SUMS ? 256 : 128) && DEPTH > 8
  ROLLED
  for (int i = 0; i < hidden_count(DIVIDE_UP(LANES, 4)); i += hidden_count(1)) {
#else
  UNROLLED
  for (int i = 0; i < DIVIDE_UP(LANES, 4); ++i) {
#endif
    const uint4 quad = shared->leasts.quads[lane.crew * (CREW / 4) + i];
    const uint own = min(min(quad.x, quad.y), min(quad.z, quad.w));
    least = i == 0 ? own : min(least, own);
  }
  return (int)least;
}

INLINE void load_sums(uint* words, GLOBAL const uint* sums) {
  UNROLLED
  for (int j = 0; j < ITEM_WORDS; j += WIDTH) load_words(words + j, sums + j, WIDTH);
}

// A share may run over into the next, but the least takes that back.
INLINE void add_shares(uint* words, const int* reached, int least) {
  UNROLLED
  for (int i = 0; i < DEPTH; ++i) {
    if (i % SUMS_PER_WORD == 0)
      words[i / SUMS_PER_WORD] -= (uint)least * (BYTE_SUMS ? 0x01010101u : 0x10001u);
    words[i / SUMS_PER_WORD] += (uint)reached[i] << (i % SUMS_PER_WORD * SUM_BITS);
  }
}

INLINE void advance(LOCAL Shared* shared, Lane lane, int p1, uint4 step,
                    GLOBAL const uint* descriptors, int* path, GLOBAL uint* all_sums) {
  GLOBAL uint* sums = all_sums + (ulong)step.w * PIXEL_WORDS + lane.slot * ITEM_WORDS;
  const bool adds_here = ATOMIC_SUMS ? false : !lane.stores;
  uint words[ITEM_WORDS];
  UNROLLED
  for (int j = 0; j < ITEM_WORDS; ++j) words[j] = 0;
  // No compiler moves a load up past a barrier. Intel's GPUs run other threads meanwhile.
  if (EARLY_SUMS && adds_here && lane.writes) load_sums(words, sums);
  descriptors += step.z + lane.slot * DEPTH;
  uint rights[DEPTH + 3];
  UNROLLED
  for (int i = 0; i < EARLY_RIGHTS; i += RUN) load_words(rights + i, descriptors + i, RUN);

  // The lesser of each pair serves the least, and then both of its candidates as a neighbour.
  int pairs[DEPTH / 2], least = NEVER;
  UNROLLED
  for (int j = 0; j < DEPTH / 2; ++j) {
    pairs[j] = min(path[2 * j], path[2 * j + 1]);
    least = j == 0 ? pairs[0] : min(least, pairs[j]);
  }
  shared->firsts[item_id()] = path[0];
  shared->lasts[item_id()] = path[DEPTH - 1];
#if SUB_GROUP_TEAMS && CREW == LANE_COUNT
  crew_barrier();
  least = sub_group_reduce_min(least);
#else
  shared->leasts.each[item_id()] = least;
  crew_barrier();
  least = least_of_crew(shared, lane);
#endif
  const int before = shared->lasts[lane.before];
  const int beyond = shared->firsts[lane.beyond];
  crew_barrier();

  const int jump = least + (int)step.y;
  int reached[DEPTH];
  UNROLLED
  for (int i = 0; i < DEPTH; ++i) {
    const int outer = i == 0 ? before : i == DEPTH - 1 ? beyond : path[i % 2 == 0 ? i - 1 : i + 1];
    reached[i] = min(path[i], min(min(pairs[i / 2], jump), outer) + p1);
  }

  UNROLLED
  for (int i = 0; i < DEPTH; ++i) {
    if (i % RUN == 0 && i >= EARLY_RIGHTS) load_words(rights + i, descriptors + i, RUN);
    path[i] = reached[i] + (int)popcount(step.x ^ rights[i]);
  }
  UNROLLED
  for (int i = LAST_DEPTH; i < DEPTH; ++i) {
    if (lane.slot == LANES - 1) path[i] = NEVER;
  }

  if (!lane.writes) return;
  if (!EARLY_SUMS && adds_here) load_sums(words, sums);
  if (lane.adds_costs) {
    add_shares(words, path, least);
  } else {
    add_shares(words, reached, least);
  }
  UNROLLED
  for (int j = 0; j < ITEM_WORDS; ++j) {
    if (ATOMIC_SUMS && !lane.stores) {
      atomic_add(sums + j, words[j]);
    } else if (j % WIDTH == 0) {
      store_words(words + j, sums + j, WIDTH);
    }
  }
}

INLINE void walk(LOCAL Shared* shared, Search search, Sweep sweep, bool stores,
                 GLOBAL const uint* left_descriptors, GLOBAL const uchar* greys,
                 GLOBAL const uint* right_descriptors, GLOBAL uint* sums) {
  const int direction = (sweep.directions >> (4 * group_y())) & 15;
  const int lines = line_count(search.size, direction);
  const int end = group_x() * CREWS < lines ? line_length(search.size, direction) : 0;
  const int crew = item_id() / CREW, place = item_id() % CREW, slot = min(place, LANES - 1);
  const int line = group_x() * CREWS + crew;
  const Lane lane = {crew,
                     slot,
                     slot == 0 ? GROUP_SIZE : crew * CREW + slot - 1,
                     slot == LANES - 1 ? GROUP_SIZE : item_id() + 1,
                     stores,
                     stores && direction % 2 == 0,
                     line < lines && place < LANES};
  if (item_id() == 0) shared->firsts[GROUP_SIZE] = shared->lasts[GROUP_SIZE] = NEVER;
  local_barrier();

  int path[DEPTH];
  UNROLLED
  for (int i = 0; i < DEPTH; ++i) path[i] = 0;
  for (int chunk = 0; chunk < end; chunk += CHUNK) {
    ROLLED
    for (int i = place; i < hidden_count(CHUNK); i += hidden_count(CREW)) {
      shared->plans[i][crew] = plan_step(search, sweep, direction, min(line, lines - 1),
                                         min(chunk + i, end - 1), left_descriptors, greys);
    }
    crew_barrier();
    const int count = min(CHUNK, end - chunk);
    ROLLED
    for (int i = 0; i < count; i += hidden_count(1))
      advance(shared, lane, sweep.p1, shared->plans[i][crew], right_descriptors, path, sums);
  }
  closing_barrier();
}

LANE_KERNEL(GROUP_SIZE)
start_sums(Search search, Sweep sweep, GLOBAL const uint* left_descriptors,
           GLOBAL const uchar* greys, GLOBAL const uint* right_descriptors, GLOBAL uint* sums) {
  LOCAL_ARRAY Shared shared;
  walk(&shared, search, sweep, true, left_descriptors, greys, right_descriptors, sums);
}

LANE_KERNEL(GROUP_SIZE)
add_paths(Search search, Sweep sweep, GLOBAL const uint* left_descriptors,
          GLOBAL const uchar* greys, GLOBAL const uint* right_descriptors, GLOBAL uint* sums) {
  LOCAL_ARRAY Shared shared;
  walk(&shared, search, sweep, false, left_descriptors, greys, right_descriptors, sums);
}
