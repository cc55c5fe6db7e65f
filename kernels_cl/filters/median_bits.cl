// Medians of large squares, one bit at a time from the top. A tile of 32 rows of one channel is
// held in local memory as bit planes: a word has one bit of each key of a column. An item keeps a
// mask of the candidates in each column of its window. It counts those whose next bit is 1, which
// decides that bit of the median, and drops the others. So a result costs SIDE population counts
// for each bit, and they bound it.
//
// Defines: GROUP_SIZE, ELEMENT_BYTES, SIDE.

#define LANES 1
#include "filters/keys.h"
#include "filters/source.h"

#define BITS (8 * ELEMENT_BYTES)
#define RESULT_ROWS (33 - SIDE)
#define RESULT_COLUMNS (GROUP_SIZE - SIDE + 1)

// Byte k of word m comes in as row 8 k + m. Word m goes out as bit m of all 32 rows.
INLINE void transpose_bits(uint* words) {
  UNROLLED
  for (int stage = 0; stage < 3; ++stage) {
    const int apart = 4 >> stage;
    const uint mask = 0xffffffffu / ((1u << apart) + 1);
    UNROLLED
    for (int m = 0; m < 8; ++m) {
      if ((m & apart) != 0) continue;
      const uint swapped = (words[m] >> apart ^ words[m | apart]) & mask;
      words[m | apart] ^= swapped;
      words[m] ^= swapped << apart;
    }
  }
}

INLINE uint median_in(LOCAL const uint* planes, int row) {
  uint candidates[SIDE];
  UNROLLED
  for (int k = 0; k < SIDE; ++k) candidates[k] = ((1u << SIDE) - 1) << row;
  int rank = SIDE * SIDE / 2 + 1;  // Among the candidates, from the greatest.
  uint median = 0;
  ROLLED
  for (int bit = BITS - 1; bit >= 0; bit -= hidden_count(1)) {
    LOCAL const uint* plane = planes + bit * GROUP_SIZE;
    int ones = 0;
    UNROLLED
    for (int k = 0; k < SIDE; ++k) ones += popcount(candidates[k] & plane[k]);
    const bool is_set = ones >= rank;
    median = 2 * median + (is_set ? 1 : 0);
    rank -= is_set ? 0 : ones;
    // With few registers, a wide window's words are loaded again rather than held.
    if (SIDE > 15) plane = planes + afresh(bit, ones) * GROUP_SIZE;
    UNROLLED
    for (int k = 0; k < SIDE; ++k) candidates[k] &= plane[k] ^ (is_set ? 0 : 0xffffffffu);
  }
  return median;
}

KERNEL(GROUP_SIZE)
median_bits(ARRAY(const uchar, input), Source source, uint flip, ARRAY(uchar, output)) {
  LOCAL_ARRAY uint planes[BITS][GROUP_SIZE];
  GLOBAL const uchar* image = ARRAY_ROW(input, group_z(), 0);
  const int x = group_x() / source.channels * RESULT_COLUMNS + item_id();
  const int i = x * source.channels + group_x() % source.channels;
  const int top = group_y() * RESULT_ROWS;

  const int column = source_column(source, i - SIDE / 2 * source.channels);
  const int staged_bytes = x < source.width + SIDE - 1 ? ELEMENT_BYTES : 0;
  ROLLED
  for (int byte = 0; byte < staged_bytes; byte += hidden_count(1)) {
    uint words[8] = {0};
    ROLLED
    for (int row = 0; row < 32; row += hidden_count(FETCH_ROWS)) {
      uint stored[FETCH_ROWS];
      fetch_rows(image, input_pitch, source, column, top + row - SIDE / 2, ELEMENT_BYTES, stored);
      UNROLLED
      for (int m = 0; m < 8; ++m) words[m] |= (key_of(stored[m], flip) >> (8 * byte) & 255u) << row;
    }
    transpose_bits(words);
    UNROLLED
    for (int m = 0; m < 8; ++m) planes[8 * byte + m][item_id()] = words[m];
  }
  local_barrier();

  const bool has_results = item_id() < RESULT_COLUMNS && x < source.width;
  const int rows = has_results ? min(RESULT_ROWS, source.height - top) : 0;
  GLOBAL uchar* result = ARRAY_ROW(output, group_z(), top);
  ROLLED
  for (int row = 0; row < rows; row += hidden_count(1)) {
    write_stored(result, (uint)row * output_pitch + (uint)(i * ELEMENT_BYTES), ELEMENT_BYTES,
                 stored_of_key(median_in(&planes[0][item_id()], row), flip));
  }
}
