// Lays the prefiltered planes out for match.cl, so that one aligned word of each image gives the
// differences of two columns for two candidates.
//
// A spread row has three parts, each with a word for every two columns from an even one, u:
//   left      L[u], L[u + 1], L[u], L[u + 1], each raised by LEFT_RAISE
//   right     R[u], R[u + 1], R[u + 1], R[u + 2]
//   textures  two halves: the sums of |L - cap| along the windows that start at u and at u + 1
//
// An item spreads four columns of each. Memory bandwidth bounds it.
//
// Defines: GROUP_SIZE, BLOCK.

#include "stereo/spread.h"

INLINE uint2 textures_from(GLOBAL const uint* words, int cap) {
  const uint flat = cap * 0x01010101u;
  uint sum = 0;
  ROLLED
  for (int i = 1; i < BLOCK / 4; ++i) sum = add_small_byte_distances(sum, words[i], flat);
  const uint head = small_byte_distances(words[0], flat);
  const uint tail[2] = {small_byte_distances(words[BLOCK / 4], flat),
                        small_byte_distances(words[BLOCK / 4 + 1], flat)};
  sum += sum_of_bytes(head);
  UNROLLED
  for (int i = 0; i < BLOCK % 4; ++i) sum += byte_at(tail[0], i);
  uint sums[4] = {sum};
  UNROLLED
  for (int i = 0; i < 3; ++i) {
    const int entering = BLOCK % 4 + i;
    sums[i + 1] = sums[i] + byte_at(tail[entering / 4], entering % 4) - byte_at(head, i);
  }
  return make_uint2(join_halves(sums[0], sums[1]), join_halves(sums[2], sums[3]));
}

// `used` says how many words of the left part hold a window, and of the right part a candidate.
KERNEL(GROUP_SIZE)
spread_planes(GLOBAL const uint* planes, int row_words, int left_words, int left_used,
              int right_used, int cap, GLOBAL uint2* spread) {
  const int word = group_x() * GROUP_SIZE + item_id();
  GLOBAL const uint* from = planes + (uint)group_y() * row_words + word;
  GLOBAL uint2* to = spread + (uint)group_y() * (row_words + left_words) + word;
  if (word < left_used) {
    const uint left = *from + LEFT_RAISE * 0x01010101u;
    *to = make_uint2((left & 0xffffu) * 0x10001u, (left >> 16) * 0x10001u);
    to[row_words] = textures_from(from, cap);
  }
  if (word < right_used) {
    // Masked byte by byte: two whole words would make a funnel shift, which Oclgrind cannot run.
    const uint right = from[left_words], next = from[left_words + 1] << 24;
    to[left_words] = make_uint2((right & 0xffffu) | (right & 0xffff00u) << 8,
                                right >> 16 | (right >> 24 << 16) | next);
  }
}
