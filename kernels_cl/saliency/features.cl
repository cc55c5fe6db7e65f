// Centre-surround maps, their peaks, and their normalised sums.

#include "imaging/binomial.h"
#include "imaging/wide_sum.h"
#include "saliency/maps.h"
#include "saliency/normalise.h"

#define MOST_TERMS 16

// The centre `a` less the surround `b`, enlarged. `first` is 0 for the absolute
// difference, else the sign of the part to keep.
LANE_KERNEL(GROUP_SIZE)
contrast_maps(GLOBAL float* arena, GLOBAL Statistics* statistics, GLOBAL const Job* jobs) {
  PAIR_SCRATCH(scratch);
  GLOBAL const Job* job = &jobs[group_x()];
  const int share = job->share;
  const Map out = job->out;
  const float across = divide_exactly((float)job->b.width, (float)out.width);
  const float down = divide_exactly((float)job->b.height, (float)out.height),
              sign = (float)job->first;
  Range range = {0, 0};
  EACH_PIXEL(pixel, out, share) {
    const float difference =
        arena[job->a.offset + pixel] -
        sample_at(arena, job->b, ((float)(pixel % out.width) + 0.5f) * across - 0.5f,
                  ((float)(pixel / out.width) + 0.5f) * down - 0.5f);
    const float value = positive_part(job->first == 0 ? absolute(difference) : sign * difference);
    arena[out.offset + pixel] = value;
    widen(&range, value);
  }
  note_range(&statistics[out.number].inverted_least, &statistics[out.number].most, scratch, range);
}

// Of equal neighbours, only the first in raster order can be a peak.
INLINE bool is_peak(GLOBAL const float* centre, Map map, int x, int y) {
  bool highest = true;
  UNROLLED
  for (int place = 0; place < 9; ++place) {
    const int right = place % 3 - 1, down = place / 3 - 1;
    const bool exists = (uint)(x + right) < (uint)map.width && (uint)(y + down) < (uint)map.height;
    const float other = exists ? centre[down * map.width + right] : -1.0f;
    highest &= place < 4 ? *centre > other : *centre >= other;
  }
  return highest;
}

// Counts and sums the peaks of `out` that reach a tenth of its range.
KERNEL(GROUP_SIZE)
sum_peaks(GLOBAL float* arena, GLOBAL Statistics* statistics, GLOBAL const Job* jobs) {
  LOCAL_ARRAY uint totals[2];
  const Map map = jobs[group_x()].out;
  const int share = jobs[group_x()].share;
  if (item_id() < 2) totals[item_id()] = 0;
  local_barrier();
  const Scaling stretch = stretch_of(&statistics[map.number]);
  EACH_PIXEL(pixel, map, share) {
    const float height = (arena[map.offset + pixel] - stretch.least) * stretch.gain;
    if (height < 0.1f ||
        !is_peak(arena + map.offset + pixel, map, pixel % map.width, pixel / map.width))
      continue;
    atomic_add(&totals[0], 1u);
    atomic_add(&totals[1], (uint)(height * PEAK_STEPS + 0.5f));
  }
  local_barrier();
  if (item_id() == 0 && totals[0] != 0) {
    atomic_add(&statistics[map.number].peak_count, totals[0]);
    add_wide(statistics[map.number].peak_sum, totals[1]);
  }
}

typedef struct {
  uint offset;
  int number;
  float weight, least_margin;
} Term;

// `out` is the weighted sum of N() of `count` terms from `first`, plus `a` reduced by a level if
// there is one. N() is a scaling, so it is applied only here, unless the terms have competed.
LANE_KERNEL(GROUP_SIZE)
add_maps(GLOBAL float* arena, GLOBAL Statistics* statistics, GLOBAL const Job* jobs,
         GLOBAL const Term* terms, int have_competed) {
  PAIR_SCRATCH(scratch);
  LOCAL_ARRAY uint offsets[MOST_TERMS];
  LOCAL_ARRAY float leasts[MOST_TERMS], gains[MOST_TERMS];
  GLOBAL const Job* job = &jobs[group_x()];
  const int share = job->share;
  const Map out = job->out, finer = job->a;
  const int count = job->count;
  if (item_id() < count) {
    GLOBAL const Term* term = &terms[job->first + item_id()];
    const Scaling scaling = normalisation_of(&statistics[term->number], term->least_margin);
    offsets[item_id()] = term->offset;
    leasts[item_id()] = have_competed ? 0.0f : scaling.least;
    gains[item_id()] = (have_competed ? 1.0f : scaling.gain) * term->weight;
  }
  local_barrier();

  Range range = {0, 0};
  EACH_PIXEL(pixel, out, share) {
    const Size finer_size = {finer.width, finer.height};
    float sum = finer.width > 0 ? reduced_at(arena + finer.offset, finer_size, pixel % out.width,
                                             pixel / out.width, true)
                                : 0.0f;
    SPARING_LOOP
    for (int term = 0; term < count; ++term)
      sum += (arena[offsets[term] + pixel] - leasts[term]) * gains[term];
    sum = positive_part(sum);
    arena[out.offset + pixel] = sum;
    widen(&range, sum);
  }
  note_range(&statistics[out.number].inverted_least, &statistics[out.number].most, scratch, range);
}
