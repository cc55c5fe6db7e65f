// The mean colour of the moving pixels in each square cell, and their share of it. A group owns 32
// cells in a row, and eight items share each cell's rows. Most find no bit set and read no pixel,
// so latency bounds the kernel.
//
// Defines: those of frame.h.

#include "imaging/bit_mask.h"
#include "motion/frame.h"

#define CELLS 32
#define SHARERS 8

KERNEL(CELLS* SHARERS)
average_foreground(IMAGE(const Sample, frame), Size size, int low_bits, GLOBAL const uint* mask,
                   int side, IMAGE(uint, cells)) {
  LOCAL_ARRAY uint totals[4][CELLS];  // Three channels, and then the count.
  const int cell = item_id() % CELLS, sharer = item_id() / CELLS;
  if (sharer < 4) totals[sharer][cell] = 0;
  local_barrier();

  const int left = (group_x() * CELLS + cell) * side, right = min(left + side, size.width);
  const int top = group_y() * side, bottom = min(top + side, size.height);
  uint sums[CHANNELS], count = 0;
  EACH_CHANNEL(c) sums[c] = 0;
  for (int y = top + sharer; y < bottom; y += SHARERS) {
    for (int x = left; x < right; x = (x | 31) + 1) {
      const int span = min(right - x, 32);
      uint bits = mask[y * words_across(size) + (x >> 5)] >> (x & 31) & 0xffffffffu >> (32 - span);
      count += popcount(bits);
      for (; bits != 0; bits &= bits - 1) {
        GLOBAL const Sample* pixel = ROW(frame, y) + CHANNELS * (x + lowest_bit(bits));
        EACH_CHANNEL(c) sums[c] += (uint)min((int)pixel[c] >> low_bits, 255);
      }
    }
  }
  if (count != 0) {
    EACH_CHANNEL(c) atomic_add(&totals[c][cell], sums[c]);
    atomic_add(&totals[3][cell], count);
  }
  local_barrier();

  if (sharer == 0 && left < size.width) {
    const uint moving = totals[3][cell], pixels = (uint)((right - left) * (bottom - top));
    uint packed = (255 * moving + pixels / 2) / pixels << 24;
    UNROLLED
    for (int c = 0; c < 3; ++c)
      packed |= (totals[c % CHANNELS][cell] + moving / 2) / max(moving, 1u) << (8 * c);
    ROW(cells, group_y())[group_x() * CELLS + cell] = packed;
  }
}
