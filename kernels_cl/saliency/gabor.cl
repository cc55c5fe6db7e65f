// The energy of 9x9 Gabor filters at four angles. A group holds a tile in local memory. With a
// round envelope each filter is a sum of separable ones, so six passes along the rows and nine down
// the columns give all eight, for a fifth of the arithmetic. Reads of local memory bound it.

#include "imaging/border.h"
#include "saliency/maps.h"

#define RADIUS 4
#define HALF (RADIUS + 1)
#define TILE_WIDTH 32
#define TILE_HEIGHT 16
#define PATCH_WIDTH (TILE_WIDTH + 2 * RADIUS)
#define PATCH_HEIGHT (TILE_HEIGHT + 2 * RADIUS)
#define ANGLES 4

// Halves of one-dimensional filters. The slanted ones have the diagonals' period.
enum { ENVELOPE, COSINE, SINE, SLANTED_COSINE, SLANTED_SINE, BOX, FILTERS };

// Gives an even and an odd filter zero mean and unit energy.
typedef struct {
  float even_mean, even_gain, odd_gain;
} Gains;

typedef struct {
  float taps[BOX * HALF];
  Gains upright, slanted;
} Gabor;

INLINE float filtered(const float* taps, int filter, LOCAL const float* centre, int stride) {
  const bool is_odd = filter == SINE || filter == SLANTED_SINE;
  float sum = is_odd ? 0.0f : taps[filter * HALF] * centre[0];
  UNROLLED
  for (int i = 1; i <= RADIUS; ++i) {
    const float after = centre[i * stride], before = centre[-i * stride];
    sum += taps[filter * HALF + i] * (is_odd ? after - before : after + before);
  }
  return sum;
}

INLINE float energy(Gains gains, float even, float odd, float box) {
  return positive_part(absolute(even - gains.even_mean * box) * gains.even_gain +
                       absolute(odd) * gains.odd_gain);
}

INLINE float lesser(float a, float b) {
  return a < b ? a : b;
}

// A share is a tile of map `a`. With a `count` of ANGLES, `out` is the first of a map for each
// angle. With 1, it gets their least, which is high at corners and spots but not along edges.
LANE_KERNEL(GROUP_SIZE)
gabor_energies(GLOBAL float* arena, GLOBAL Statistics* statistics, GLOBAL const Job* jobs,
               GLOBAL const Gabor* gabor) {
  LOCAL_ARRAY float patch[PATCH_HEIGHT * PATCH_WIDTH];
  LOCAL_ARRAY float rows[FILTERS][PATCH_HEIGHT * TILE_WIDTH];
  PAIR_SCRATCH(scratch);
  GLOBAL const Job* job = &jobs[group_x()];
  const Map in = job->a, out = job->out;
  const bool keeps_angles = job->count == ANGLES;
  const int across = DIVIDE_UP(in.width, TILE_WIDTH);
  const int left = job->share % across * TILE_WIDTH, top = job->share / across * TILE_HEIGHT;
  float taps[FILTERS * HALF];
  UNROLLED
  for (int tap = 0; tap < FILTERS * HALF; ++tap)
    taps[tap] = tap < BOX * HALF ? gabor->taps[tap] : 1.0f;

  SPARING_LOOP
  for (int slot = item_id(); slot < PATCH_HEIGHT * PATCH_WIDTH; slot += GROUP_SIZE) {
    patch[slot] =
        arena[in.offset + mirrored(top + slot / PATCH_WIDTH - RADIUS, in.height) * in.width +
              mirrored(left + slot % PATCH_WIDTH - RADIUS, in.width)];
  }
  local_barrier();
  SPARING_LOOP
  for (int slot = item_id(); slot < PATCH_HEIGHT * TILE_WIDTH; slot += GROUP_SIZE) {
    LOCAL const float* centre =
        patch + slot / TILE_WIDTH * PATCH_WIDTH + slot % TILE_WIDTH + RADIUS;
    UNROLLED
    for (int filter = 0; filter < FILTERS; ++filter)
      rows[filter][slot] = filtered(taps, filter, centre, 1);
  }
  local_barrier();

  Range range = {0, 0};
  SPARING_LOOP
  for (int slot = item_id(); slot < TILE_HEIGHT * TILE_WIDTH; slot += GROUP_SIZE) {
    const int x = left + slot % TILE_WIDTH, y = top + slot / TILE_WIDTH;
    if (x >= in.width || y >= in.height) continue;
#define BOTH(along, down) filtered(taps, down, &rows[along][slot + RADIUS * TILE_WIDTH], TILE_WIDTH)
    const float box = BOTH(BOX, BOX);
    const float cosines = BOTH(SLANTED_COSINE, SLANTED_COSINE),
                sines = BOTH(SLANTED_SINE, SLANTED_SINE);
    const float sine_along = BOTH(SLANTED_SINE, SLANTED_COSINE),
                sine_down = BOTH(SLANTED_COSINE, SLANTED_SINE);
    const float at_0 = energy(gabor->upright, BOTH(COSINE, ENVELOPE), BOTH(SINE, ENVELOPE), box);
    const float at_45 = energy(gabor->slanted, cosines - sines, sine_down + sine_along, box);
    const float at_90 = energy(gabor->upright, BOTH(ENVELOPE, COSINE), BOTH(ENVELOPE, SINE), box);
    const float at_135 = energy(gabor->slanted, cosines + sines, sine_down - sine_along, box);
    GLOBAL float* first = arena + out.offset + y * out.width + x;
    if (keeps_angles) {
      first[0] = at_0;
      first[area_of(out)] = at_45;
      first[2 * area_of(out)] = at_90;
      first[3 * area_of(out)] = at_135;
    } else {
      const float least = lesser(lesser(at_0, at_45), lesser(at_90, at_135));
      first[0] = least;
      widen(&range, least);
    }
  }
  note_range(&statistics[out.number].inverted_least, &statistics[out.number].most, scratch, range);
}
