// The iterative N() of Itti and Koch (2000), in place on `out`: near peaks excite each other and
// far ones inhibit. `a` and `b` hold the two blurs between their passes. The Gaussians' halves are
// in `taps` from `first`: the narrow one, of `count`, and then the wide one, as long as the map.

#include "saliency/maps.h"
#include "saliency/normalise.h"

#define EXCITATION 0.25f
#define INHIBITION 2.25f
#define LEAK 0.02f

KERNEL(GROUP_SIZE)
stretch_maps(GLOBAL float* arena, GLOBAL Statistics* statistics, GLOBAL const Job* jobs) {
  const Map map = jobs[group_x()].out;
  const int share = jobs[group_x()].share;
  const Scaling stretch = stretch_of(&statistics[map.number]);
  EACH_PIXEL(pixel, map, share) {
    arena[map.offset + pixel] = (arena[map.offset + pixel] - stretch.least) * stretch.gain * TOP;
  }
  if (share == 0 && item_id() == 0) statistics[map.number].most_after_round[0] = as_uint(TOP);
}

// The weighted mean of as much of the line as there is, less than `reach` from `place`.
INLINE float blurred(GLOBAL const float* line, int stride, int length, int place,
                     GLOBAL const float* taps, int reach) {
  float sum = 0.0f, weights = 0.0f;
  SPARING_LOOP
  for (int other = max(place - reach + 1, 0); other < min(place + reach, length); ++other) {
    const float weight = taps[max(other - place, place - other)];
    sum += weight * line[other * stride];
    weights += weight;
  }
  return divide_exactly(positive_part(sum), weights);
}

KERNEL(GROUP_SIZE)
spread_along_rows(GLOBAL float* arena, GLOBAL const Job* jobs, GLOBAL const float* taps) {
  GLOBAL const Job* job = &jobs[group_x()];
  const int share = job->share;
  const Map map = job->out;
  EACH_PIXEL(pixel, map, share) {
    const int x = pixel % map.width;
    GLOBAL const float* row = arena + map.offset + (pixel - x);
    arena[job->a.offset + pixel] = blurred(row, 1, map.width, x, taps + job->first, job->count);
    arena[job->b.offset + pixel] =
        blurred(row, 1, map.width, x, taps + job->first + job->count, map.width);
  }
}

LANE_KERNEL(GROUP_SIZE)
compete(GLOBAL float* arena, GLOBAL Statistics* statistics, GLOBAL const Job* jobs,
        GLOBAL const float* taps, int turn) {
  PAIR_SCRATCH(scratch);
  GLOBAL const Job* job = &jobs[group_x()];
  const int share = job->share;
  const Map map = job->out;
  GLOBAL uint* most = statistics[map.number].most_after_round + turn;
  Range range = {0, 0};
  EACH_PIXEL(pixel, map, share) {
    const int x = pixel % map.width, y = pixel / map.width;
    const float near =
        blurred(arena + job->a.offset + x, map.width, map.height, y, taps + job->first, job->count);
    const float far = blurred(arena + job->b.offset + x, map.width, map.height, y,
                              taps + job->first + job->count, map.height);
    const float value = positive_part(arena[map.offset + pixel] + EXCITATION * near -
                                      INHIBITION * far - LEAK * as_float(*most));
    arena[map.offset + pixel] = value;
    widen(&range, value);
  }
  note_range(0, most + 1, scratch, range);
}
