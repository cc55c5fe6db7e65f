// The granules of a patch, and what a weak classifier makes of those in one window.
//
// Windows start at even pixels, so a patch is kept as cells of 2x2 pixels, in ten planes of `side`
// by `side` cells: the cell's four pixels, the 2x2 means that start at each of them, and the 4x4
// and 8x8 means that start at its first. A granule is then one byte at a fixed distance from its
// window's first cell, and neighbouring windows read neighbouring bytes.

#ifndef GROUP_SIZE
#define GROUP_SIZE 256
#endif
#define WINDOW_CELLS 16
#define WINDOW_SIDE (2 * WINDOW_CELLS)
#define PLANES 10
#define SAMPLE_BYTES (PLANES * WINDOW_CELLS * WINDOW_CELLS)
#define BINS 32
#define FINEST_BIN_SHIFT 11

typedef struct {
  uint4 pairs;  // The distance of a granule to add, and in the high half of one to subtract.
  int bin_shift;
  int unused[3];
  signed char votes[BINS];
} Weak;

typedef struct {
  int first_weak, weak_count;
  int threshold;  // The least sum of all votes so far that passes.
} Stage;

INLINE int pixel_place(int side, int x, int y) {
  return (((y & 1) * 2 + (x & 1)) * side + (y >> 1)) * side + (x >> 1);
}

// Means that would leave the patch repeat its last cells; no window uses them.
INLINE void average_plane(LOCAL uchar* planes, int side, int from, int to, int distance) {
  LOCAL const uchar* source = planes + from * side * side;
  for (int cell = item_id(); cell < side * side; cell += GROUP_SIZE) {
    const int right = cell % side + distance < side ? distance : 0;
    const int below = cell / side + distance < side ? distance * side : 0;
    const int sum =
        source[cell] + source[cell + right] + source[cell + below] + source[cell + below + right];
    planes[to * side * side + cell] = (sum + 2) >> 2;
  }
  local_barrier();
}

// The whole group calls it, once it has written the pixels.
INLINE void average_granules(LOCAL uchar* planes, int side) {
  const int area = side * side;
  local_barrier();
  for (int cell = item_id(); cell < area; cell += GROUP_SIZE) {
    const int right = cell % side + 1 < side ? 1 : 0;
    const int below = cell / side + 1 < side ? side : 0;
    int left_pair[3], right_pair[3];
    UNROLLED
    for (int row = 0; row < 3; ++row) {
      LOCAL const uchar* even = planes + cell + (row == 1 ? 2 * area : row == 2 ? below : 0);
      left_pair[row] = even[0] + even[area];
      right_pair[row] = even[area] + even[right];
    }
    UNROLLED
    for (int row = 0; row < 2; ++row) {
      planes[(4 + 2 * row) * area + cell] = (left_pair[row] + left_pair[row + 1] + 2) >> 2;
      planes[(5 + 2 * row) * area + cell] = (right_pair[row] + right_pair[row + 1] + 2) >> 2;
    }
  }
  local_barrier();
  average_plane(planes, side, 4, 8, 1);
  average_plane(planes, side, 8, 9, 2);
}

// 2^14 / (contrast + 2), or 0 for a flat window. The contrast is the mean deviation of 5x5
// granules of 4x4 pixels, spread over the object's box.
INLINE int window_gain(LOCAL const uchar* window, int side, Size box) {
  const int across = box.width >= 20 ? 2 : 1, down = (box.height >= 20 ? 2 : 1) * side;
  LOCAL const uchar* first = window + (8 * side + 7) * side + 7 - 2 * (across + down);
  int sum = 0, deviation = 0;
  SPARING_LOOP
  for (int y = 0; y < 5; ++y) {
    for (int x = 0; x < 5; ++x) sum += first[y * down + x * across];
  }
  SPARING_LOOP
  for (int y = 0; y < 5; ++y) {
    for (int x = 0; x < 5; ++x) deviation += abs(25 * first[y * down + x * across] - sum);
  }
  return deviation < 625 ? 0 : (625 << 14) / (deviation + 2 * 625);
}

INLINE int bin_of(int feature, int gain, int bin_shift) {
  return clamp(((feature * gain) >> bin_shift) + BINS / 2, 0, BINS - 1);
}

INLINE int pair_difference(LOCAL const uchar* window, uint pair) {
  return window[pair & 0xffffu] - window[pair >> 16];
}

INLINE int weak_vote(GLOBAL const Weak* weak, LOCAL const uchar* window, int gain) {
  const uint4 pairs = weak->pairs;
  const int feature = pair_difference(window, pairs.x) + pair_difference(window, pairs.y) +
                      pair_difference(window, pairs.z) + pair_difference(window, pairs.w);
  return weak->votes[bin_of(feature, gain, weak->bin_shift)];
}
