// Both passes of resample.cl in one launch, for bytes. A group makes a tile TILE_WIDTH pixels wide.
// First an item takes one column, and filters the source rows that the tile needs into local
// memory, ROWS_AT_ONCE at a time so that they share each load of four weights. It reads aligned
// words, and shifts them into place. Then an item filters one word of the result down from there.
// The first pass's multiplications and the unpacking of its bytes bound it.
//
// Defines: GROUP_SIZE, CHANNELS, TILE_WIDTH, MOST_SOURCE_ROWS, ROWS_AT_ONCE.

#include "geometry/byte_sums.h"
#include "geometry/words.h"

#define TILE_WORDS (TILE_WIDTH * CHANNELS / 4)

// Every pixel of an axis has the same number of weights, which lie within the image. The table
// starts with those across, as four for each column and then the next four. The first sources of
// the rows never go back.
typedef struct {
  int fours_across, taps_down;
  int first_columns_at, first_rows_at, row_weights_at;
  int tile_rows;
  int as_pillow;
} Plan;

// The word that ends `lag` bytes (0 to 3) before the end of `high`.
INLINE uint word_ending(uint low, uint high, uint lag) {
#ifdef NVIDIA_SM
  return permute_bytes(low, high, 0x7654u - 0x1111u * lag);
#else
  return high << (8 * lag) | low >> (31 - 8 * lag) >> 1;
#endif
}

#if NVIDIA_SM >= 61

// The dot products take weights of 16 bits or 8, so each part of a weight has a sum of its own.
typedef struct {
  int high, low;
} Sum;

// One channel of four pixels.
INLINE uint channel_of(const uint* words, int c) {
#if CHANNELS == 1
  return words[0];
#elif CHANNELS == 2
  return permute_bytes(words[0], words[1], 0x6420 + 0x1111 * c);
#elif CHANNELS == 3
  const uint first = permute_bytes(words[0], words[1], c < 2 ? 0x630 + 0x111 * c : 0x52);
  return permute_bytes(first, words[2], c < 2 ? 0x5210 + 0x1000 * c : 0x7410);
#else
  return permute_bytes(permute_bytes(words[0], words[1], 0x40 + 0x11 * c),
                       permute_bytes(words[2], words[3], 0x40 + 0x11 * c), 0x5410);
#endif
}

INLINE Sum add_four(Sum sum, const uint* words, int c, uint4 weights) {
  const uint lows = permute_bytes(permute_bytes(weights.x, weights.y, 0x40),
                                  permute_bytes(weights.z, weights.w, 0x40), 0x5410);
  asm("dp2a.lo.s32.u32 %0, %3, %2, %0; dp2a.hi.s32.u32 %0, %4, %2, %0;"
      " dp4a.u32.u32 %1, %5, %2, %1;"
      : "+r"(sum.high), "+r"(sum.low)
      : "r"(channel_of(words, c)), "r"(permute_bytes(weights.x, weights.y, 0x6521)),
        "r"(permute_bytes(weights.z, weights.w, 0x6521)), "r"(lows));
  return sum;
}

#define start_sum(sum) (sum).high = (sum).low = 0
#define total_of(sum) ((sum).high * 256 + (sum).low)

#else

typedef int Sum;

INLINE Sum add_four(Sum sum, const uint* words, int c, uint4 weights) {
  return sum + level_in(words, c) * (int)weights.x +
         level_in(words, c + CHANNELS) * (int)weights.y +
         level_in(words, c + 2 * CHANNELS) * (int)weights.z +
         level_in(words, c + 3 * CHANNELS) * (int)weights.w;
}

#define start_sum(sum) (sum) = 0
#define total_of(sum) (sum)

#endif

// `starts` are the first source bytes of each row. Each word that is read holds one that is needed.
INLINE void filter_across(GLOBAL const uint* words, const uint* starts, GLOBAL const uint4* weights,
                          int width, int fours, Sum* sums) {
  uint last[ROWS_AT_ONCE];
  UNROLLED
  for (int row = 0; row < ROWS_AT_ONCE; ++row) last[row] = words[starts[row] / 4];
  UNROLLED
  for (int i = 0; i < ROWS_AT_ONCE * CHANNELS; ++i) start_sum(sums[i]);
  ROLLED
  for (int four = 0; four < fours; four += hidden_count(1)) {
    const uint4 four_weights = weights[four * width];
    UNROLLED
    for (int row = 0; row < ROWS_AT_ONCE; ++row) {
      GLOBAL const uint* next = words + ((starts[row] + 3) / 4 + four * CHANNELS);
      uint pixels[CHANNELS];
      UNROLLED
      for (int i = 0; i < CHANNELS; ++i) {
        const uint fresh = next[i];
        pixels[i] = word_ending(last[row], fresh, (0u - starts[row]) % 4);
        last[row] = fresh;
      }
      UNROLLED
      for (int c = 0; c < CHANNELS; ++c)
        sums[row * CHANNELS + c] = add_four(sums[row * CHANNELS + c], pixels, c, four_weights);
    }
  }
}

INLINE uint filter_down(LOCAL const uint2* column, GLOBAL const int* weights, Plan plan) {
  int sums[4] = {0, 0, 0, 0};
  for (int tap = 0; tap < plan.taps_down; ++tap) {
    const uint2 shorts = column[tap * TILE_WORDS];
    const int weight = weights[tap];
    sums[0] += (short)shorts.x * weight;
    sums[1] += ((int)shorts.x >> 16) * weight;
    sums[2] += (short)shorts.y * weight;
    sums[3] += ((int)shorts.y >> 16) * weight;
  }
  UNROLLED
  for (int i = 0; i < 4; ++i) sums[i] = after_second_pass(sums[i], plan.as_pillow);
  return word_of(sums);
}

KERNEL(GROUP_SIZE)
resample_bytes(ARRAY(const uchar, input), GLOBAL const int* table, Plan plan, Size size,
               ARRAY(uchar, output)) {
  LOCAL_ARRAY uint2 tile[MOST_SOURCE_ROWS * TILE_WORDS];
  const int top = group_y() * plan.tile_rows, rows = min(plan.tile_rows, size.height - top);
  GLOBAL const int* first_rows = table + plan.first_rows_at + top;
  const int source_top = first_rows[0];
  const int source_rows = first_rows[rows - 1] + plan.taps_down - source_top;

  const int column = item_id() % TILE_WIDTH;
  const int x = min(group_x() * TILE_WIDTH + column, size.width - 1);
  const uint corner =
      ROW_START(input, group_z(), source_top) + table[plan.first_columns_at + x] * CHANNELS;
  ROLLED
  for (int first = item_id() / TILE_WIDTH * ROWS_AT_ONCE; first < source_rows;
       first += hidden_count(GROUP_SIZE / TILE_WIDTH * ROWS_AT_ONCE)) {
    uint starts[ROWS_AT_ONCE];
    UNROLLED
    for (int row = 0; row < ROWS_AT_ONCE; ++row)
      starts[row] = corner + min(first + row, source_rows - 1) * input_pitch;
    Sum sums[ROWS_AT_ONCE * CHANNELS];
    filter_across((GLOBAL const uint*)input, starts, (GLOBAL const uint4*)table + x, size.width,
                  plan.fours_across, sums);
    LOCAL short* own = (LOCAL short*)tile + (first * TILE_WIDTH + column) * CHANNELS;
    UNROLLED
    for (int i = 0; i < ROWS_AT_ONCE * CHANNELS; ++i) {
      own[i / CHANNELS * TILE_WIDTH * CHANNELS + i % CHANNELS] =
          (short)after_first_pass(total_of(sums[i]), plan.as_pillow);
    }
  }
  local_barrier();

  ROLLED
  for (int i = item_id(); i < rows * TILE_WORDS; i += hidden_count(GROUP_SIZE)) {
    const int row = i / TILE_WORDS, word = i % TILE_WORDS;
    const int start = 4 * (group_x() * TILE_WORDS + word);
    const uint made = filter_down(tile + (first_rows[row] - source_top) * TILE_WORDS + word,
                                  table + plan.row_weights_at + (top + row) * plan.taps_down, plan);
    write_word(output, ROW_START(output, group_z(), top + row) + start,
               size.width * CHANNELS - start, made);
  }
}
