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
                     int channels, float* values) {
  if (sizeof(*image) == 1 && channels == 1 && x > 0 && x + 4 < width && row % 4 == 0) {
    const uint quad = *(GLOBAL const uint*)(image + (row + x));
    values[0] = (float)image[row + x - 1];
    UNROLLED
    for (int i = 0; i < 4; ++i) values[i + 1] = (float)(quad >> (8 * i) & 0xffu);
    values[5] = (float)image[row + x + 4];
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
  if (down < shallow) return 1;
  if (down - 2.0f * across > shallow) return HELD_WIDTH;
  return (dx < 0.0f) == (dy < 0.0f) ? HELD_WIDTH + 1 : HELD_WIDTH - 1;
}

// A step of 0 marks a magnitude that is not above `low`. Of several channels the steepest counts.
INLINE void hold_gradients(GLOBAL const STORED_TYPE(INPUT) * image, uint start, uint pitch,
                           Size size, int channels, int squared, float low, LOCAL float* magnitudes,
                           LOCAL uchar* steps) {
  const int column = item_id() % (HELD_WIDTH / 4) * 4;
  const int first_row = item_id() / (HELD_WIDTH / 4) * STRIP_ROWS;
  const int x = group_x() * TILE_WIDTH - 4 + column, top = group_y() * TILE_ROWS - 1 + first_row;
  for (int channel = 0; channel < (first_row < HELD_ROWS ? channels : 0); ++channel) {
    float above[6], level[6], below[6];
    const int last = size.height - 1;
    load_six(image, start + clamp(top - 1, 0, last) * pitch + channel, x, size.width, channels,
             above);
    load_six(image, start + clamp(top, 0, last) * pitch + channel, x, size.width, channels, level);
    SPARINGLY_UNROLLED
    for (int row = 0; row < hidden_count(STRIP_ROWS); ++row) {
      const int y = top + row;
      load_six(image, start + min(y + 1, last) * pitch + channel, x, size.width, channels, below);
      float sums[6], rises[6];
      UNROLLED
      for (int i = 0; i < 6; ++i) {
        sums[i] = above[i] + below[i] + 2.0f * level[i];
        rises[i] = below[i] - above[i];
        above[i] = level[i];
        level[i] = below[i];
      }
      UNROLLED
      for (int i = 0; i < 4; ++i) {
        const float dx = sums[i + 2] - sums[i], dy = rises[i] + rises[i + 2] + 2.0f * rises[i + 1];
        const bool is_inside = (uint)(x + i) < (uint)size.width && (uint)y < (uint)size.height;
        const float magnitude = !is_inside ? 0.0f
                                : squared  ? dx * dx + dy * dy
                                           : fabs(dx) + fabs(dy);
        const int at = (first_row + row) * HELD_WIDTH + column + i;
        if (channel > 0 && !(magnitude > magnitudes[at])) continue;
        magnitudes[at] = magnitude;
        steps[at] = (uchar)(magnitude > low ? step_along(dx, dy) : 0);
      }
    }
  }
}

KERNEL(256)
find_ridges(ARRAY(const STORED_TYPE(INPUT), image), Size size, int channels, int squared, float low,
            float high, GLOBAL uchar* weak, GLOBAL uchar* strong) {
  LOCAL_ARRAY float magnitudes[HELD_ROWS * HELD_WIDTH];
  LOCAL_ARRAY uint step_quads[HELD_ROWS * HELD_WIDTH / 4];
  hold_gradients(image, ROW_START(image, 0, 0), image_pitch, size, channels, squared, low,
                 magnitudes, (LOCAL uchar*)step_quads);
  local_barrier();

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
