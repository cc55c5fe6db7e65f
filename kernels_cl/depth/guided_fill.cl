// Fills holes along the picture's own edges. docs/reference/stereo-rules.md has the steps.
//
// An item owns a pixel. It takes a weighted median by halving the range of its samples, which it
// keeps in local memory; reading those bounds it.

#include "stereo/median_of_nine.h"

#define GROUP_SIZE 64
#define RAYS 16
#define LONGEST_RAY 300
#define FLAT_RANGE 2048  // 8 grey levels, within 5x5 pixels.
#define IS_FLAT (1u << 24)
#define NEARER 24  // By a pixel and a half.

#define column_id() (group_x() * GROUP_SIZE + item_id())
#define AT(image, x, y) ROW(image, clamp(y, 0, size.height - 1))[clamp(x, 0, size.width - 1)]

// At the left edge, the true match of a near surface is out of view, and a far one may win in its
// place. `bridged` tells from the rows above and below where that is so. Flat pixels are noted in
// `colours`, and those that are holes take the second match.
KERNEL(GROUP_SIZE)
gather_matches(IMAGE(short, disparity), Size size, int invalid, IMAGE(const ushort, levels),
               IMAGE(uint, colours), int has_second, IMAGE(const short, bridged),
               IMAGE(short, second)) {
  const int x = column_id(), y = group_y();
  if (x >= size.width) return;
  int own = ROW(disparity, y)[x];
  if (has_second && own != invalid) {
    int column[9];
    UNROLLED
    for (int i = 0; i < 9; ++i) column[i] = AT(bridged, x, y + 12 * (i - 4));
    const int usual = median_of_nine(column);
    if (usual > 16 * x && usual > own + 4 * NEARER) ROW(disparity, y)[x] = (short)(own = invalid);
  }
  if (own == invalid) {
    int least = 65535, most = 0;
    SPARING_LOOP
    for (int i = 0; i < 25; ++i) {
      const int level = AT(levels, x + i % 5 - 2, y + i / 5 - 2);
      least = min(least, level);
      most = max(most, level);
    }
    if (most - least < FLAT_RANGE) ROW(colours, y)[x] |= IS_FLAT;
    if (most - least < FLAT_RANGE && has_second) own = ROW(second, y)[x];
  }
  ROW(second, y)[x] = (short)own;
}

// It halves with every 8 of `distance`, down to 1.
INLINE uint weight_at(uint distance) {
  return max((16u - distance % 8) << 10 >> min(distance / 8, 31u), 1u);
}

INLINE uint colour_distance(uint a, uint b) {
  return add_byte_distances(0, a & 0xffffffu, b & 0xffffffu);
}

// The disparity above the weight, so that samples sort by it.
INLINE int sample_of(int disparity, uint weight) {
  return disparity * 65536 + (int)weight;
}

// The least disparity that has half of the weight at or below it.
INLINE int weighted_median(LOCAL const int* samples, int count) {
  int low = 32767, high = -32768;
  uint total = 0;
  SPARING_LOOP
  for (int i = 0; i < count; ++i) {
    const int sample = samples[i * GROUP_SIZE];
    low = min(low, sample >> 16);
    high = max(high, sample >> 16);
    total += sample & 0xffff;
  }
  while (low < high) {
    const int middle = (low + high) >> 1;
    uint below = 0;
    SPARING_LOOP
    for (int i = 0; i < count; ++i) {
      const int sample = samples[i * GROUP_SIZE];
      below += sample >> 16 <= middle ? sample & 0xffff : 0;
    }
    low = 2 * below >= total ? low : middle + 1;
    high = 2 * below >= total ? middle : high;
  }
  return low;
}

// In sixteenths, for a sixteenth of a turn.
INLINE int cosine_of(int ray) {
  const int from_axis = min(ray % 8, 8 - ray % 8),
            length = from_axis == 0 ? 16 : 0x06bf0 >> 4 * from_axis & 15;
  return (ray + 4) % RAYS < 8 ? length : -length;
}

// A textured hole is mostly an occlusion, so a nearer surface than its row's counts for little.
KERNEL(GROUP_SIZE)
follow_rays(IMAGE(const short, disparity), Size size, int invalid, IMAGE(const uint, colours),
            IMAGE(short, guesses)) {
  LOCAL_ARRAY int all_samples[(RAYS + 1) * GROUP_SIZE];
  const int x = column_id(), y = group_y();
  if (x >= size.width || ROW(disparity, y)[x] != invalid || ROW(colours, y)[x] >= IS_FLAT) return;
  LOCAL int* samples = all_samples + item_id();
  const int guess = ROW(guesses, y)[x];
  const Rect image = {0, 0, size.width, size.height};
  samples[RAYS * GROUP_SIZE] = sample_of(guess, weight_at(0) / 10);
  ROLLED
  for (int ray = 0; ray < RAYS; ray += hidden_count(1)) {
    const int across = cosine_of(ray), down = cosine_of((ray + 12) % RAYS);
    int sample = sample_of(guess, 0);
    for (int length = 1; length < LONGEST_RAY; length += 1 + length / 16) {
      const int far_x = x + ((across * length + 8) >> 4), far_y = y + ((down * length + 8) >> 4);
      if (!rect_contains(image, far_x, far_y)) break;
      const int met = ROW(disparity, far_y)[far_x];
      if (met == invalid) continue;
      const uint likeness =
          weight_at(colour_distance(ROW(colours, y)[x], ROW(colours, far_y)[far_x]) * 9 / 16);
      sample = sample_of(met, likeness * 60 / (60 + length) >> (met > guess + NEARER ? 4 : 0));
      break;
    }
    samples[ray * GROUP_SIZE] = sample;
  }
  ROW(guesses, y)[x] = (short)weighted_median(samples, RAYS + 1);
}

// Over every other pixel of 17x17.
KERNEL(GROUP_SIZE)
settle_holes(IMAGE(const short, guesses), Size size, int invalid, IMAGE(const uint, colours),
             IMAGE(const short, known), IMAGE(short, filled)) {
  LOCAL_ARRAY int all_samples[81 * GROUP_SIZE];
  const int x = column_id(), y = group_y();
  if (x >= size.width) return;
  int value = ROW(known, y)[x];
  if (value == invalid) {
    LOCAL int* samples = all_samples + item_id();
    SPARING_LOOP
    for (int i = 0; i < 81; ++i) {
      const int far_x = x + 2 * (i % 9 - 4), far_y = y + 2 * (i / 9 - 4);
      samples[i * GROUP_SIZE] =
          sample_of(AT(guesses, far_x, far_y),
                    weight_at(colour_distance(ROW(colours, y)[x], AT(colours, far_x, far_y))));
    }
    value = weighted_median(samples, 81);
  }
  ROW(filled, y)[x] = (short)value;
}
