// From the sum of the channels to what the caller gets: the map at full size, and fixations.

#include "imaging/functions.h"
#include "saliency/maps.h"

#define NO_FIXATION 0xffffffffu

// A Gaussian, in a map's pixels.
typedef struct {
  float x, y, sharpness_x, sharpness_y;
} Blob;

INLINE float blob_at(Blob blob, Map map, int pixel) {
  const float x = (float)(pixel % map.width) - blob.x, y = (float)(pixel / map.width) - blob.y;
  return decay(x * x * blob.sharpness_x + y * y * blob.sharpness_y);
}

// Clears the map, or else adds a face. A face's height is 1, and so is the map's nominal top.
KERNEL(GROUP_SIZE)
paint_face(GLOBAL float* arena, GLOBAL Statistics* statistics, Map faces, Blob blob, int clears) {
  EACH_PIXEL(pixel, faces, group_x()) {
    const float value = blob_at(blob, faces, pixel);
    if (clears || value > arena[faces.offset + pixel])
      arena[faces.offset + pixel] = clears ? 0.0f : value;
  }
  if (group_x() == 0 && item_id() == 0) statistics[faces.number].most = as_uint(1.0f);
}

typedef struct {
  Blob centre;
  float centre_prior;
  float per_fade;  // Over the width of the fading rim, or 0 for none.
  float face_weight;
} Shaping;

INLINE float faded(int place, int length, float per_fade) {
  const float share = ((float)min(place, length - 1 - place) + 0.5f) * per_fade;
  return per_fade > 0.0f && share < 1.0f ? share : 1.0f;
}

// `sum` is taken relative to the highest value that it had before any blur.
LANE_KERNEL(GROUP_SIZE)
shape_map(GLOBAL float* arena, GLOBAL Statistics* statistics, Map sum, Map faces, Shaping shaping,
          Map out) {
  PAIR_SCRATCH(scratch);
  const float most = as_float(statistics[sum.number].most),
              gain = most > 0.0f ? divide_exactly(1.0f, most) : 0.0f;
  Range range = {0, 0};
  EACH_PIXEL(pixel, out, group_x()) {
    float value = positive_part(arena[sum.offset + pixel]) * gain;
    if (shaping.face_weight > 0.0f) value += shaping.face_weight * arena[faces.offset + pixel];
    value *= faded(pixel % out.width, out.width, shaping.per_fade) *
             faded(pixel / out.width, out.height, shaping.per_fade);
    value = positive_part(
        value * (1.0f - shaping.centre_prior * (1.0f - blob_at(shaping.centre, out, pixel))));
    arena[out.offset + pixel] = value;
    widen(&range, value);
  }
  note_range(0, &statistics[out.number].most, scratch, range);
}

// A pixel of the photo lies at pixel * scale + shift in the map.
typedef struct {
  float scale_x, shift_x, scale_y, shift_y;
} Placement;

#define ENLARGED_ROWS 8  // For each item.

// The map's highest value, which is in word `top_word` of the statistics, becomes 255.
KERNEL(GROUP_SIZE)
enlarge_map(GLOBAL const float* arena, GLOBAL const uint* statistics, Map map, int top_word,
            Placement placement, IMAGE(uchar, picture), Size size) {
  const int x = group_x() * GROUP_SIZE + item_id();
  if (x >= size.width) return;
  const float most = as_float(statistics[top_word]),
              gain = most > 0.0f ? divide_exactly(255.0f, most) : 0.0f;
  const float map_x = (float)x * placement.scale_x + placement.shift_x;
  SPARING_LOOP
  for (int row = 0; row < ENLARGED_ROWS; ++row) {
    const int y = group_y() * ENLARGED_ROWS + row;
    const float value =
        sample_at(arena, map, map_x, (float)y * placement.scale_y + placement.shift_y);
    if (y < size.height) ROW(picture, y)[x] = (uchar)(value * gain + 0.5f);
  }
}

#if SUB_GROUP_TEAMS
// The first place of the group's highest value. Turns use the two halves of `scratch` by turns, so
// that one barrier is enough.
INLINE uint first_of_highest(LOCAL uint* scratch, int turn, uint best, uint place) {
  LOCAL uint* pairs = scratch + turn % 2 * 2 * TEAMS;
  uint highest = sub_group_reduce_max(best);
  uint first = sub_group_reduce_min(best == highest ? place : NO_FIXATION);
  publish_pair(pairs, highest, first);
  for (int team = 0; team < TEAMS; ++team) {
    if (pairs[2 * team] > highest) first = NO_FIXATION;
    highest = max(highest, pairs[2 * team]);
    if (pairs[2 * team] == highest) first = min(first, pairs[2 * team + 1]);
  }
  return first;
}
#else
INLINE uint first_of_highest(LOCAL uint* scratch, int turn, uint best, uint place) {
  LOCAL uint* highest = &scratch[0];
  LOCAL uint* winner = &scratch[1];
  if (item_id() == 0) {
    *highest = 0;
    *winner = NO_FIXATION;
  }
  local_barrier();
  atomic_max(highest, best);
  local_barrier();
  if (best == *highest) atomic_min(winner, place);
  local_barrier();
  const uint first = *winner;
  local_barrier();
  return first;
}
#endif

// Winner takes all, with inhibition of return: the highest pixel wins, the first if several are,
// and a disc round it is cleared. One group does it, on a copy in `work`.
LANE_KERNEL(GROUP_SIZE)
attend(GLOBAL float* arena, Map map, Map work, int squared_radius, int count,
       GLOBAL uint* winners) {
  LOCAL_ARRAY uint scratch[SUB_GROUP_TEAMS ? 4 * TEAMS : 2];
  uint last = NO_FIXATION;
  ROLLED
  for (int fixation = 0; fixation < count; ++fixation) {
    uint best = 0, place = NO_FIXATION;
    SPARING_LOOP
    for (int pixel = item_id(); pixel < area_of(map) && (fixation == 0 || last != NO_FIXATION);
         pixel += GROUP_SIZE) {
      const int x = pixel % map.width - (int)(last % map.width),
                y = pixel / map.width - (int)(last / map.width);
      const float value = fixation == 0                     ? arena[map.offset + pixel]
                          : x * x + y * y <= squared_radius ? 0.0f
                                                            : arena[work.offset + pixel];
      arena[work.offset + pixel] = value;
      if (as_uint(value) > best) place = pixel;
      best = max(best, as_uint(value));
    }
    last = first_of_highest(scratch, fixation, best, place);
    if (item_id() == 0) winners[fixation] = last;
  }
}
