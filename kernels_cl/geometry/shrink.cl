// The mean of each block of bytes, where an image shrinks by whole numbers. A group makes a stretch
// of one row. First an item adds up 16 bytes down the block's rows, two to a word, into local
// memory. Then an item adds those across, for one word of the result. Memory bandwidth bounds it.
//
// Defines: GROUP_SIZE.

#include "geometry/words.h"

typedef struct {
  Size block;
  int channels;
  int pixel_step;  // 65536 / channels, rounded up: it turns an element's index into its pixel's.
  int stretch;     // The elements that a group makes: a multiple of 16 pixels.
  float scale, bias;
} Shrinking;

// `all` is the sum of the whole words, and `odd` that of their odd bytes, each in 16 bits.
INLINE void add_words(const uint* words, uint* all, uint* odd) {
  UNROLLED
  for (int i = 0; i < 4; ++i) {
    all[i] += words[i];
    odd[i] += words[i] >> 8 & 0x00ff00ffu;
  }
}

// The sums of a word's four bytes, in order.
INLINE uint2 four_sums(uint all, uint odd) {
  const uint even = all - (odd << 8);
  return make_uint2((even & 0xffffu) | odd << 16, even >> 16 | (odd & 0xffff0000u));
}

KERNEL(GROUP_SIZE)
shrink_bytes(ARRAY(const uchar, input), Shrinking job, int row_length, ARRAY(uchar, output)) {
  LOCAL_ARRAY uint4 columns[2 * GROUP_SIZE];
  const int first = group_x() * job.stretch;
  const int length = min(job.stretch, row_length - first);

  const int count = length * job.block.width - 16 * item_id();
  const uint start = ROW_START(input, group_z(), group_y() * job.block.height) +
                     first * job.block.width + 16 * item_id();
  uint all[4] = {0, 0, 0, 0}, odd[4] = {0, 0, 0, 0};
  if (count >= 16 && (start | input_pitch) % 16 == 0) {
    ROLLED
    for (int top = 0; top < job.block.height; top += hidden_count(4)) {
      // All four loads are under way before the first is used.
      uint4 rows[4];
      UNROLLED
      for (int row = 0; row < 4; ++row) {
        rows[row] = make_uint4(0, 0, 0, 0);
        if (top + row < job.block.height)
          rows[row] = *(GLOBAL const uint4*)(input + (start + (top + row) * input_pitch));
      }
      UNROLLED
      for (int row = 0; row < 4; ++row) {
        const uint words[4] = {rows[row].x, rows[row].y, rows[row].z, rows[row].w};
        add_words(words, all, odd);
      }
    }
  } else if (count > 0) {
    ROLLED
    for (int row = 0; row < job.block.height; row += hidden_count(1)) {
      uint words[4];
      read_words(input, start + row * input_pitch, count, words, 4);
      add_words(words, all, odd);
    }
  }
  UNROLLED
  for (int i = 0; i < 4; i += 2) {
    const uint2 low = four_sums(all[i], odd[i]), high = four_sums(all[i + 1], odd[i + 1]);
    columns[2 * item_id() + i / 2] = make_uint4(low.x, low.y, high.x, high.y);
  }
  local_barrier();

  const int block_length = job.block.width * job.channels;
  ROLLED
  for (int at = 4 * item_id(); at < length; at += hidden_count(4 * GROUP_SIZE)) {
    int places[4], sums[4];
    UNROLLED
    for (int i = 0; i < 4; ++i) {
      places[i] = at + i + ((at + i) * job.pixel_step >> 16) * (block_length - job.channels);
      sums[i] = 0;
    }
    ROLLED
    for (int step = 0; step < block_length; step += job.channels) {
      UNROLLED
      for (int i = 0; i < 4; ++i) sums[i] += ((LOCAL const ushort*)columns)[places[i] + step];
    }
    UNROLLED
    for (int i = 0; i < 4; ++i) sums[i] = (int)rint((float)sums[i] * job.scale + job.bias);
    write_word(output, ROW_START(output, group_z(), group_y()) + first + at, length - at,
               word_of(sums));
  }
}
