// Gives each pixel of both views a descriptor of 32 comparisons, whose Hamming distance is the cost
// of a match. An item makes one. The first groups of a row take the left view, the rest the right.
//
// Fourteen bits are a 5x3 census. It is blind to how steep a ramp is, so the others say how far the
// row rises or falls about the pixel, in steps that cost little for a small error.
//
// Defines: GROUP_SIZE.

#include "stereo/sgm_search.h"

typedef struct {
  GLOBAL const uchar* bytes;
  uint offset, pitch;
  bool deep;  // Samples have 16 bits.
} View;

INLINE int sample_at(View view, Size size, int x, int y) {
  const uint index =
      view.offset + (uint)clamp(y, 0, size.height - 1) * view.pitch + clamp(x, 0, size.width - 1);
  return view.deep ? ((GLOBAL const ushort*)view.bytes)[index] : view.bytes[index];
}

// Two bits: the difference is above one grey level of 255, or as far below. With finer samples it
// is rounded to whole levels.
INLINE uint add_sides(uint bits, int difference, int fine_bits) {
  const int threshold = (3 << fine_bits) >> 1;
  return bits << 2 | (uint)(difference > threshold) << 1 | (uint)(-difference > threshold);
}

// Two such bits for each of 0, 1, 2, 3, 5, 8 and 12 levels, except that the sign counts in full.
INLINE uint slope_bits(int slope, int fine_bits) {
  const int levels = (max(slope, -slope) + max((1 << fine_bits >> 1) - 1, 0)) >> fine_bits;
  const uint steps = 1 << 1 | 1 << 2 | 1 << 3 | 1 << 5 | 1 << 8 | 1 << 12;
  const int passed = popcount(steps & ((1u << min(levels, 13)) - 1)) + 1;
  return (slope > 0 ? 0x2aaau : slope < 0 ? 0x1555u : 0u) & ~(0x3fffu >> (2 * passed));
}

INLINE uint describe(View view, Size size, int x, int y, int fine_bits) {
  const int centre = sample_at(view, size, x, y);
  uint bits = 0;
  UNROLLED
  for (int j = -1; j <= 1; ++j) {
    UNROLLED
    for (int i = -2; i <= 2; ++i) {
      if (i != 0 || j != 0) bits = bits << 1 | (uint)(sample_at(view, size, x + i, y + j) > centre);
    }
  }
  bits = add_sides(bits, sample_at(view, size, x - 4, y) - centre, fine_bits);
  bits = add_sides(bits, sample_at(view, size, x + 4, y) - centre, fine_bits);

  return bits << 14 |
         slope_bits(sample_at(view, size, x + 1, y) - sample_at(view, size, x - 1, y), fine_bits);
}

INLINE void describe_views(View left, View right, Search search, int fine_bits,
                           GLOBAL uint* left_descriptors, GLOBAL uchar* greys,
                           GLOBAL uint* right_descriptors, GLOBAL uint* claims) {
  const Size size = search.size;
  const int y = group_y();
  const int x = group_x() * GROUP_SIZE + item_id();
  const int place = x - DIVIDE_UP(size.width, GROUP_SIZE) * GROUP_SIZE;
  if (x < size.width) {
    const int pixel = y * size.width + x;
    left_descriptors[pixel] = describe(left, size, x, y, fine_bits);
    greys[pixel] = (uchar)min(sample_at(left, size, x, y) >> fine_bits, 255);
    claims[pixel] = UNCLAIMED;
  } else if (place >= 0 && place < search.copy_length) {
    // Beyond the view, the descriptor of its edge repeats.
    const int column = clamp(first_place(search, place) - search.min_disparity, 0, size.width - 1);
    const uint bits = describe(right, size, column, y, fine_bits);
    for (int copy = 0; copy < search.run && copy <= place; ++copy) {
      right_descriptors[copy_start(search, y, copy) + place - copy] = bits;
    }
  }
}

// Where the paths want them at zero. Here it costs no launch, and hides behind the comparisons.
INLINE void clear_sums(GLOBAL uint4* sums, int quads, int rows) {
  const int group = group_y() * groups_across() + group_x();
  for (int quad = group * GROUP_SIZE + item_id(); quad < quads;
       quad += rows * groups_across() * GROUP_SIZE)
    sums[quad] = make_uint4(0, 0, 0, 0);
}

KERNEL(GROUP_SIZE)
describe_bytes(IMAGE(const uchar, left), IMAGE(const uchar, right), Search search, int fine_bits,
               GLOBAL uint* left_descriptors, GLOBAL uchar* greys, GLOBAL uint* right_descriptors,
               GLOBAL uint* claims, GLOBAL uint4* sums, int cleared_quads) {
  const View left_view = {left, left_offset, left_pitch, false};
  const View right_view = {right, right_offset, right_pitch, false};
  describe_views(left_view, right_view, search, fine_bits, left_descriptors, greys,
                 right_descriptors, claims);
  clear_sums(sums, cleared_quads, search.size.height);
}

KERNEL(GROUP_SIZE)
describe_shorts(IMAGE(const ushort, left), IMAGE(const ushort, right), Search search, int fine_bits,
                GLOBAL uint* left_descriptors, GLOBAL uchar* greys, GLOBAL uint* right_descriptors,
                GLOBAL uint* claims, GLOBAL uint4* sums, int cleared_quads) {
  const View left_view = {(GLOBAL const uchar*)left, left_offset, left_pitch, true};
  const View right_view = {(GLOBAL const uchar*)right, right_offset, right_pitch, true};
  describe_views(left_view, right_view, search, fine_bits, left_descriptors, greys,
                 right_descriptors, claims);
  clear_sums(sums, cleared_quads, search.size.height);
}
