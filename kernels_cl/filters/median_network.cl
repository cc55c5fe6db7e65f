// Medians of 3x3 and 5x5, by sorting networks that share their work. An item walks down a column
// of a tile in local memory, two results at a time. Each row of a window is sorted once, and the
// two results share the merging of the rows that they have in common. With LANES of 2, a word holds
// the keys of two bands of the image. Minima and maxima bound it: about 60 for a word of 5x5.
//
// Defines: GROUP_SIZE, ELEMENT_BYTES, LANES, SIDE, TILE_ROWS.

#include "filters/keys.h"
#include "filters/source.h"

#define BAND_ROWS (TILE_ROWS - 4)

INLINE void order(Keys* keys, int low, int high) {
  const Keys lesser = lesser_keys(keys[low], keys[high]);
  keys[high] = greater_keys(keys[low], keys[high]);
  keys[low] = lesser;
}

#define COPY_KEYS(to, from, count) \
  UNROLLED                         \
  for (int k = 0; k < (count); ++k) (to)[k] = (from)[k]

INLINE void sort_row(LOCAL const uint* row, int step, Keys* keys) {
  UNROLLED
  for (int k = 0; k < SIDE; ++k) keys[k] = keys_in(row[k * step]);
#if SIDE == 3
  order(keys, 0, 1), order(keys, 1, 2), order(keys, 0, 1);
#else
  order(keys, 0, 1), order(keys, 3, 4), order(keys, 2, 4), order(keys, 2, 3), order(keys, 0, 3);
  order(keys, 0, 2), order(keys, 1, 4), order(keys, 1, 3), order(keys, 1, 2);
#endif
}

#if SIDE == 3

INLINE Keys median_of_three(Keys a, Keys b, Keys c) {
  return greater_keys(lesser_keys(a, b), lesser_keys(greater_keys(a, b), c));
}

// Of three sorted rows.
INLINE Keys median_of_rows(const Keys* a, const Keys* b, const Keys* c) {
  return median_of_three(greater_keys(greater_keys(a[0], b[0]), c[0]),
                         median_of_three(a[1], b[1], c[1]),
                         lesser_keys(lesser_keys(a[2], b[2]), c[2]));
}

#else

// Batcher's merge of two sorted rows.
INLINE void merge_rows(const Keys* a, const Keys* b, Keys* keys) {
  COPY_KEYS(keys, a, 5);
  COPY_KEYS(keys + 5, b, 5);
  order(keys, 0, 5), order(keys, 4, 9), order(keys, 4, 5), order(keys, 2, 7), order(keys, 2, 4);
  order(keys, 5, 7), order(keys, 1, 6), order(keys, 3, 8), order(keys, 3, 6), order(keys, 1, 2);
  order(keys, 3, 4), order(keys, 5, 6), order(keys, 7, 8);
}

// Of four rows, only the middle six keys can be the median of five rows. This is the part of
// Batcher's merge of two pairs of rows that finds them.
INLINE void middle_of_pairs(const Keys* a, const Keys* b, Keys* middle) {
  Keys keys[20];
  COPY_KEYS(keys, a, 10);
  COPY_KEYS(keys + 10, b, 10);
  order(keys, 0, 10), order(keys, 8, 18), order(keys, 8, 10), order(keys, 4, 14);
  order(keys, 4, 8), order(keys, 10, 14), order(keys, 2, 12), order(keys, 6, 16);
  order(keys, 6, 12), order(keys, 6, 8), order(keys, 10, 12), order(keys, 1, 11);
  order(keys, 9, 19), order(keys, 9, 11), order(keys, 5, 15), order(keys, 5, 9);
  order(keys, 11, 15), order(keys, 3, 13), order(keys, 7, 17), order(keys, 7, 13);
  order(keys, 7, 9), order(keys, 11, 13), order(keys, 7, 8), order(keys, 9, 10);
  order(keys, 11, 12);
  COPY_KEYS(middle, keys + 7, 6);
}

// The sixth of eleven: the least, over each way to take six from the fronts, of the greatest taken.
INLINE Keys median_with_row(const Keys* middle, const Keys* row) {
  Keys median = middle[5];
  UNROLLED
  for (int k = 0; k < 5; ++k) median = lesser_keys(median, greater_keys(middle[4 - k], row[k]));
  return median;
}

#endif

// `rows` are left in the image, from the row at `offset`.
INLINE void store_medians(GLOBAL uchar* result, uint offset, uint pitch, int rows, uint keys,
                          uint flip) {
  UNROLLED
  for (int lane = 0; lane < LANES; ++lane) {
    if (lane * BAND_ROWS < rows) {
      write_stored(result, offset + lane * BAND_ROWS * pitch, ELEMENT_BYTES,
                   stored_of_key(keys >> (16 * lane), ELEMENT_BYTES == 2 ? flip : 0));
    }
  }
}

KERNEL(GROUP_SIZE)
median_network(ARRAY(const uchar, input), Source source, uint flip, ARRAY(uchar, output)) {
  LOCAL_ARRAY uint tile[TILE_ROWS][GROUP_SIZE];
  GLOBAL const uchar* image = ARRAY_ROW(input, group_z(), 0);
  const int step = source.channels;
  const int halo = (SIDE - 1) * step;
  const int i = group_x() * (GROUP_SIZE - halo) + item_id();
  const int top = group_y() * LANES * BAND_ROWS;
  const int rows = source.height - top;

  const int column = source_column(source, i - halo / 2);
  const int staged_rows = i < row_length(source) + halo ? min(TILE_ROWS, rows + SIDE) : 0;
  ROLLED
  for (int row = 0; row < staged_rows; row += hidden_count(FETCH_ROWS)) {
    uint stored[LANES][FETCH_ROWS];
    UNROLLED
    for (int lane = 0; lane < LANES; ++lane) {
      fetch_rows(image, input_pitch, source, column, top + lane * BAND_ROWS + row - SIDE / 2,
                 ELEMENT_BYTES, stored[lane]);
    }
    UNROLLED
    for (int k = 0; k < FETCH_ROWS; ++k) {
      const uint word = LANES == 2 ? join_halves(stored[0][k], stored[LANES - 1][k]) : stored[0][k];
      tile[row + k][item_id()] =
          key_of(word, ELEMENT_BYTES == 2 ? flip * (LANES == 2 ? 0x10001u : 1) : 0);
    }
  }
  local_barrier();

  if (item_id() < GROUP_SIZE - halo && i < row_length(source)) {
    GLOBAL uchar* result = ARRAY_ROW(output, group_z(), top);
    LOCAL const uint* own = &tile[0][item_id()];
    // The sorted rows of the first result's window, from its top.
    Keys first[SIDE], second[SIDE], third[SIDE];
    sort_row(own, step, first);
    sort_row(own + GROUP_SIZE, step, second);
#if SIDE == 5
    Keys upper_pair[10], fourth[5];
    sort_row(own + 2 * GROUP_SIZE, step, third);
    sort_row(own + 3 * GROUP_SIZE, step, fourth);
    merge_rows(second, third, upper_pair);
#endif
    SPARINGLY_UNROLLED
    for (int row = 0; row < BAND_ROWS; row += hidden_count(2)) {
      if (row >= rows) break;
      Keys upper, lower;
#if SIDE == 3
      sort_row(own + (row + 2) * GROUP_SIZE, step, third);
      upper = median_of_rows(second, third, first);
      sort_row(own + (row + 3) * GROUP_SIZE, step, first);
      lower = median_of_rows(second, third, first);
      COPY_KEYS(second, first, 3);
      COPY_KEYS(first, third, 3);
#else
      Keys fifth[5], lower_pair[10], middle[6];
      sort_row(own + (row + 4) * GROUP_SIZE, step, fifth);
      merge_rows(fourth, fifth, lower_pair);
      middle_of_pairs(upper_pair, lower_pair, middle);
      upper = median_with_row(middle, first);
      sort_row(own + (row + 5) * GROUP_SIZE, step, fourth);
      lower = median_with_row(middle, fourth);
      COPY_KEYS(first, third, 5);
      COPY_KEYS(third, fifth, 5);
      COPY_KEYS(upper_pair, lower_pair, 10);
#endif
      const uint offset = (uint)row * output_pitch + (uint)(i * ELEMENT_BYTES);
      store_medians(result, offset, output_pitch, rows - row, word_of(upper), flip);
      store_medians(result, offset + output_pitch, output_pitch, rows - row - 1, word_of(lower),
                    flip);
    }
  }
}
