// stereo/sgm_paths.cl and sgm_select.cl for a CPU. An item is a whole thread, and a vector holds 16
// candidates. It walks LINES lines side by side, there and back, so that memory is read in runs and
// a path's last stores have landed when it reads them again, shifted. Counting bits bounds it.
//
// The sums are 16 bits each, in the order of the candidates.
//
// Defines: VECTORS, for each pixel; LINES.

#include "cpu/vectors.h"
#include "stereo/sgm_lines.h"
#include "stereo/sgm_search.h"
#include "stereo/sgm_winner.h"

#define HELD (16 * VECTORS)
#define OWN_VECTOR(array, index) VECTOR_IN(__private, ushort16, (array) + (index))

INLINE ushort16 candidates_of(int vector) {
  return LANE_NUMBERS(ushort16) + (ushort)(16 * vector);
}

// `mark` for each candidate that is not searched.
INLINE ushort16 padding(Search search, int vector, ushort mark) {
  if (vector < VECTORS - 1) return (ushort16)(0);
  return as_ushort16(candidates_of(vector) >= (ushort)search.candidates) & mark;
}

// PoCL's popcount takes one lane at a time.
INLINE ushort16 count_bits(uint16 words) {
  words -= (words >> 1) & 0x55555555u;
  words = (words & 0x33333333u) + ((words >> 2) & 0x33333333u);
  ushort16 counts = convert_ushort16((words + (words >> 16)) & 0xffffu);
  counts = (counts & (ushort)0x0f0f) + ((counts >> 4) & (ushort)0x0f0f);
  return (counts * (ushort)0x0101) >> 8;
}

// One step from `before` to `path`, each of which has FAR on both sides. Returns the least cost.
INLINE ushort advance(Search search, ushort p1, ushort p2, uint left, GLOBAL const uint* rights,
                      const ushort* before, ushort least, ushort* path, GLOBAL ushort16* sums,
                      bool stores) {
  ushort16 lowest = (ushort16)(FAR);
  UNROLLED
  for (int v = 0; v < VECTORS; ++v) {
    const ushort16 costs = count_bits(VECTOR_AT(uint16, rights + 16 * v) ^ left);
    const ushort16 beside =
        LESSER(OWN_VECTOR(before, 16 * v - 1), OWN_VECTOR(before, 16 * v + 1)) + p1;
    const ushort16 step = LESSER(OWN_VECTOR(before, 16 * v), beside) - least;
    const ushort16 extra = LESSER(step, (ushort16)(p2));
    const ushort16 total = (extra + costs) | padding(search, v, FAR);
    OWN_VECTOR(path, 16 * v) = total;
    lowest = LESSER(lowest, total);
    sums[v] = stores ? total : sums[v] + extra;
  }
  return least_ushort(lowest);
}

KERNEL(1)
walk_both_ways(Search search, Sweep sweep, GLOBAL const uint* left_descriptors,
               GLOBAL const uchar* greys, GLOBAL const uint* right_descriptors,
               GLOBAL ushort16* sums) {
  const Size size = search.size;
  const int first_line = group_x() * LINES;
  const int lines = min(LINES, line_count(size, sweep.directions) - first_line);
  ushort paths[2][LINES][HELD + 32];
  ushort least[LINES];
  for (int i = 0; i < LINES; ++i) {
    for (int k = 0; k < HELD + 32; ++k) paths[0][i][k] = paths[1][i][k] = FAR;
    least[i] = 0;
  }

  for (int direction = sweep.directions; direction < sweep.directions + 2; ++direction) {
    for (int index = 0; index < line_length(size, direction); ++index) {
      for (int i = 0; i < lines; ++i) {
        const Step step = step_on_line(size, sweep, direction, first_line + i, index, greys);
        const int pixel = step.y * size.width + step.x;
        least[i] =
            advance(search, sweep.p1, step.p2, left_descriptors[pixel],
                    right_descriptors + copy_start(search, step.y, 0) + first_place(search, step.x),
                    paths[index & 1][i] + 16, least[i], paths[~index & 1][i] + 16,
                    sums + (ulong)pixel * VECTORS, direction == 0);
      }
    }
  }
}

INLINE Best find_best(Search search, WinnerRules rules, GLOBAL const ushort16* sums) {
  ushort16 lowest = (ushort16)(NO_SUM);
  UNROLLED
  for (int v = 0; v < VECTORS; ++v) lowest = LESSER(lowest, sums[v] | padding(search, v, NO_SUM));
  const ushort least = least_ushort(lowest);

  const ushort highest = highest_rival(least, rules);
  ushort16 first = (ushort16)(0xffff), close = (ushort16)(0);
  UNROLLED
  for (int v = 0; v < VECTORS; ++v) {
    const ushort16 sum = (sums[v] | padding(search, v, NO_SUM)) & (ushort)NO_SUM;
    first = LESSER(first, candidates_of(v) | as_ushort16(sum != least));
    close += ((ushort)(highest + 0x8000) - sum) >> 15;  // Oclgrind miscounts a comparison's lanes.
  }
  const int candidate = least_ushort(first);
  const ushort4 quarters = close.lo.lo + close.lo.hi + close.hi.lo + close.hi.hi;
  GLOBAL const ushort* own = (GLOBAL const ushort*)sums + candidate;
  const Best best = {
      (uint)least << 16 | candidate, quarters.x + quarters.y + quarters.z + quarters.w,
      candidate > 0 ? own[-1] : NO_SUM, candidate + 1 < search.candidates ? own[1] : NO_SUM};
  return best;
}

KERNEL(1)
select_in_row(Search search, WinnerRules rules, GLOBAL const ushort16* sums, GLOBAL uint* winners,
              GLOBAL uint* claims) {
  const int first = group_x() * search.size.width;
  for (int pixel = first; pixel < first + search.size.width; ++pixel) {
    declare_winner(search, rules, pixel, find_best(search, rules, sums + (ulong)pixel * VECTORS),
                   winners, claims);
  }
}
