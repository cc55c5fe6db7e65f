// Canny's edges. One launch finds the ridges of the gradient and writes them as two masks of bits,
// weak and strong. The labeller's union-find then joins the weak ones, so hysteresis takes the same
// few launches however long and winding an edge is.
//
// A group puts the magnitudes of a tile and its surround in local memory, an item making 4x3 of
// them. Then an item compares 8 pixels with their neighbours and writes a byte of each mask. It
// works in floats, which for bytes are exact throughout. Instruction issue bounds it.
//
// Defines: IS_FLOAT. Macros: INPUT.

#include "imaging/bit_mask.h"
#include "measuring/quads.h"

#define TILE_WIDTH 128
#define TILE_ROWS 16
#define HELD_WIDTH (TILE_WIDTH + 8)  // From 4 to the left, to keep the loads aligned.
#define HELD_QUADS (HELD_WIDTH / 4)
#define HELD_ROWS (TILE_ROWS + 2)
#define STRIP_ROWS 3

INLINE float value_of(STORED_TYPE(INPUT) stored) {
#if IS_FLOAT
  // So that no square of a difference is denormal, which some devices would take for 0.
  return fabs(stored) < 0x1p-40f ? 0.0f : stored;
#else
  return (float)stored;
#endif
}

// The pixels from x - 1 to x + 4, with the edge repeated.
INLINE void load_six(GLOBAL const STORED_TYPE(INPUT) * image, uint row, int x, int width,
                     int channels, bool in_quads, float* values) {
  if (in_quads) {
    // A quad outside the image has no gradient, so any pixels will do.
    x = clamp(x, 0, width - 4);
    const uint quad = *(GLOBAL const uint*)(image + (row + x));
    values[0] = (float)image[row + max(x - 1, 0)];
    UNROLLED
    for (int i = 0; i < 4; ++i) values[i + 1] = (float)(quad >> (8 * i) & 0xffu);
    values[5] = (float)image[row + min(x + 4, width - 1)];
    return;
  }
  UNROLLED
  for (int i = 0; i < 6; ++i)
    values[i] = value_of(image[row + clamp(x - 1 + i, 0, width - 1) * channels]);
}

// How far away, among the held magnitudes, the neighbour along the gradient is. The tangent of
// 22.5 degrees is 13573 / 32768, and that of 67.5 is 2 more.
INLINE uint step_along(float dx, float dy) {
  const float across = fabs(dx), down = fabs(dy), shallow = across * (13573.0f / 32768.0f);
  const uint diagonal = HELD_WIDTH + 1 - ((as_uint(dx) ^ as_uint(dy)) >> 31) * 2;
  return down < shallow ? 1 : down - 2.0f * across > shallow ? HELD_WIDTH : diagonal;
}

// Of four pixels. A step of 0 marks a magnitude that is not above the low level.
typedef struct {
  float magnitudes[4];
  uint steps;  // A byte for each.
} Gradients;

// Bit i of `inside` says whether pixel i is in the image; the others have no gradient.
INLINE Gradients gradients_of(const float* above, const float* level, const float* below,
                              uint inside, int squared, float low) {
  float sums[6], rises[6], dx[4], dy[4];
  UNROLLED
  for (int i = 0; i < 6; ++i) {
    sums[i] = above[i] + below[i] + 2.0f * level[i];
    rises[i] = below[i] - above[i];
  }
  Gradients found;
  UNROLLED
  for (int i = 0; i < 4; ++i) {
    dx[i] = sums[i + 2] - sums[i];
    dy[i] = rises[i] + rises[i + 2] + 2.0f * rises[i + 1];
    found.magnitudes[i] = squared ? dx[i] * dx[i] + dy[i] * dy[i] : fabs(dx[i]) + fabs(dy[i]);
  }
  if (inside != 15) {
    UNROLLED
    for (int i = 0; i < 4; ++i) found.magnitudes[i] = inside >> i & 1 ? found.magnitudes[i] : 0.0f;
  }
  found.steps = 0;
  const float* own = found.magnitudes;
  if (!(fmax(fmax(own[0], own[1]), fmax(own[2], own[3])) > low)) return found;
  UNROLLED
  for (int i = 0; i < 4; ++i)
    found.steps |= step_along(dx[i], dy[i]) << (8 * i) & (0u - (uint)(own[i] > low));
  return found;
}

INLINE void keep_steeper(Gradients* found, float4 held, uint held_steps) {
  const float earlier[4] = {held.x, held.y, held.z, held.w};
  UNROLLED
  for (int i = 0; i < 4; ++i) {
    const bool is_steeper = found->magnitudes[i] > earlier[i];
    found->magnitudes[i] = is_steeper ? found->magnitudes[i] : earlier[i];
    found->steps ^= is_steeper ? 0u : (found->steps ^ held_steps) & 0xffu << (8 * i);
  }
}

// Of several channels the steepest counts.
INLINE void hold_gradients(GLOBAL const STORED_TYPE(INPUT) * image, uint start, uint pitch,
                           Size size, int channels, bool in_quads, int squared, float low,
                           LOCAL float4* magnitudes, LOCAL uint* steps) {
  const int quad = item_id() % HELD_QUADS, first_row = item_id() / HELD_QUADS * STRIP_ROWS;
  const int x = group_x() * TILE_WIDTH - 4 + 4 * quad, top = group_y() * TILE_ROWS - 1 + first_row;
  const uint columns = x < 0 ? 0u : (1u << clamp(size.width - x, 0, 4)) - 1;
  const int last = size.height - 1;
  for (int channel = 0; channel < (first_row < HELD_ROWS ? channels : 0); ++channel) {
    float above[6], level[6], below[6];
    load_six(image, start + clamp(top - 1, 0, last) * pitch + channel, x, size.width, channels,
             in_quads, above);
    load_six(image, start + clamp(top, 0, last) * pitch + channel, x, size.width, channels,
             in_quads, level);
    SPARINGLY_UNROLLED
    for (int row = 0; row < hidden_count(STRIP_ROWS); ++row) {
      const int y = top + row;
      load_six(image, start + min(y + 1, last) * pitch + channel, x, size.width, channels, in_quads,
               below);
      Gradients found =
          gradients_of(above, level, below, (uint)y <= (uint)last ? columns : 0u, squared, low);
      UNROLLED
      for (int i = 0; i < 6; ++i) {
        above[i] = level[i];
        level[i] = below[i];
      }
      const int at = (first_row + row) * HELD_QUADS + quad;
      if (channel > 0) keep_steeper(&found, magnitudes[at], steps[at]);
      magnitudes[at] = make_float4(found.magnitudes[0], found.magnitudes[1], found.magnitudes[2],
                                   found.magnitudes[3]);
      steps[at] = found.steps;
    }
  }
}

KERNEL(256)
find_ridges(ARRAY(const STORED_TYPE(INPUT), image), Size size, int channels, int squared, float low,
            float high, GLOBAL uchar* weak, GLOBAL uchar* strong) {
  LOCAL_ARRAY float4 magnitude_quads[HELD_ROWS * HELD_QUADS];
  LOCAL_ARRAY uint step_quads[HELD_ROWS * HELD_QUADS];
  const uint start = ROW_START(image, 0, 0);
  // Apart, so that the usual case has no branch between its loads.
  if (sizeof(*image) == 1 && channels == 1 && (start | image_pitch | size.width) % 4 == 0) {
    hold_gradients(image, start, image_pitch, size, 1, true, squared, low, magnitude_quads,
                   step_quads);
  } else {
    hold_gradients(image, start, image_pitch, size, channels, false, squared, low, magnitude_quads,
                   step_quads);
  }
  local_barrier();

  LOCAL const float* magnitudes = (LOCAL const float*)magnitude_quads;
  const int byte = item_id() % (TILE_WIDTH / 8), row = item_id() / (TILE_WIDTH / 8);
  const int first = (row + 1) * HELD_WIDTH + 4 + 8 * byte;
  const uint left_steps = step_quads[first / 4], right_steps = step_quads[first / 4 + 1];
  uint weak_bits = 0, strong_bits = 0;
  for (uint rest = set_bytes(left_steps) | set_bytes(right_steps) << 4; rest != 0;
       rest &= rest - 1) {
    const int i = lowest_bit(rest);
    const int step = (int)((i < 4 ? left_steps : right_steps) >> (8 * (i % 4)) & 0xffu);
    const float own = magnitudes[first + i], after = magnitudes[first + i + step];
    // Of two equal neighbours in a row or a column, the first is the ridge.
    const bool may_equal = step == 1 || step == HELD_WIDTH;
    if (own > magnitudes[first + i - step] && (may_equal ? own >= after : own > after)) {
      weak_bits |= 1u << i;
      strong_bits |= (uint)(own > high) << i;
    }
  }
  const int across = 4 * words_across(size);
  const int x = group_x() * (TILE_WIDTH / 8) + byte, y = group_y() * TILE_ROWS + row;
  if (x < across && y < size.height) {
    weak[y * across + x] = (uchar)weak_bits;
    strong[y * across + x] = (uchar)strong_bits;
  }
}
