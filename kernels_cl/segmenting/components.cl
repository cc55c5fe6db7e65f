// Uses of the labeller's forest of a mask's runs. An item takes one word.

#include "labeling/runs.h"

// Four bits as bytes of 0 and 255.
INLINE uint bytes_of_bits(uint bits) {
  return ((bits & 15u) * 0x00204081u & 0x01010101u) * 255u;
}

// Draws the components that were joined to OUTSIDE. A run with a seed needs no look at its root.
KERNEL(TILE_ITEMS)
draw_seeded_runs(GLOBAL const uint* words, GLOBAL const uint* seeds, Size size,
                 GLOBAL uint* parents, IMAGE(uchar, mask)) {
  if (!has_word(size)) return;
  const uint word = own_word(size), own_seeds = seeds[word];
  uint node = first_node_of(word), kept = 0;
  for (uint rest = words[word]; rest != 0; rest ^= first_run(rest), ++node) {
    const uint run = first_run(rest);
    if ((run & own_seeds) != 0 || find_root(forest_of(parents, size), node) == OUTSIDE) kept |= run;
  }

  const uint start = mask_offset + tile_row() * mask_pitch + 32 * tile_column();
  const int pixels = min(size.width - 32 * tile_column(), 32);
  if (pixels == 32 && start % 16 == 0) {
    UNROLLED
    for (int half_word = 0; half_word < 2; ++half_word, kept >>= 16) {
      ((GLOBAL uint4*)(mask + start))[half_word] =
          make_uint4(bytes_of_bits(kept), bytes_of_bits(kept >> 4), bytes_of_bits(kept >> 8),
                     bytes_of_bits(kept >> 12));
    }
    return;
  }
  SPARING_LOOP
  for (int i = 0; i < pixels; ++i) mask[start + i] = (uchar)((kept >> i & 1) != 0 ? 255 : 0);
}

// Marks each component's first pixel in raster order, with which its root begins.
KERNEL(TILE_ITEMS)
mark_first_pixels(GLOBAL const uint* words, Size size, GLOBAL uint* parents, GLOBAL uint* firsts) {
  if (!has_word(size)) return;
  const uint word = own_word(size);
  uint node = first_node_of(word), marks = 0;
  for (uint starts = run_starts(words[word]); starts != 0; starts &= starts - 1, ++node) {
    if (parents[slot_of(forest_of(parents, size), node)] == node) marks |= starts & (0u - starts);
  }
  firsts[word] = marks;
}
