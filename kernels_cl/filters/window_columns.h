// The second pass of sliding_window.cl. An item takes a run of columns down a band of rows, and
// loads AHEAD rows at a time to hide their latency.

#define AHEAD (MANY_REGISTERS ? (BETWEEN_BYTES < 4 ? 8 : 4) : (BETWEEN_BYTES < 4 ? 4 : 2))

// The item's columns, from the first row of its band.
typedef struct {
  GLOBAL const uchar* between;
  uint between_pitch;
  GLOBAL uchar* result;
  uint result_pitch;
  bool is_whole;
  int count;  // Of the elements that are left in the row.
  int rows;
} Band;

INLINE uint4 row_totals(Band band, int row) {
  return read_run(band.between, (uint)row * band.between_pitch, BETWEEN_BYTES);
}

INLINE void write_band(Band band, int row, const uint* stored) {
  write_run(band.result, (uint)row * band.result_pitch, band.is_whole, band.count, ELEMENT_BYTES,
            stored);
}

INLINE void join_row(uint* totals, uint4 run) {
  UNROLLED
  for (int v = 0; v < RUN; ++v) {
    const uint other = element_of(run, v, BETWEEN_BYTES);
    totals[v] = SUMS ? joined(totals[v], other) : min(totals[v], other);
  }
}

#if SUMS && !SUMS_FLOATS

// The nearest integer to sum / area, with ties up. `inverse` is (2^32 - 1) / area, which makes the
// quotient right or one too small.
INLINE uint mean_of(uint raised_sum, uint area, uint inverse) {
  const uint quotient = (uint)((ulong)raised_sum * inverse >> 32);
  return quotient + (raised_sum - quotient * area >= area ? 1 : 0);
}

// Integers may be subtracted, so the window simply slides.
INLINE void finish_band(Band band, Size window, uint flip, uint inverse) {
  const int side = window.height;
  const uint area = window.width * side;
  uint sums[RUN] = {area / 2, area / 2, area / 2, area / 2};
  for (int row = 0; row < side - 1; row += hidden_count(AHEAD)) {
    uint4 entering[AHEAD];
    UNROLLED
    for (int k = 0; k < AHEAD; ++k) entering[k] = row_totals(band, min(row + k, side - 1));
    UNROLLED
    for (int k = 0; k < AHEAD; ++k) {
      if (row + k < side - 1) join_row(sums, entering[k]);
    }
  }
  for (int row = 0; row < band.rows; row += hidden_count(AHEAD)) {
    uint4 entering[AHEAD], leaving[AHEAD];
    UNROLLED
    for (int k = 0; k < AHEAD; ++k) {
      leaving[k] = row_totals(band, min(row + k, band.rows - 1));
      entering[k] = row_totals(band, min(row + k, band.rows - 1) + side - 1);
    }
    UNROLLED
    for (int k = 0; k < AHEAD; ++k) {
      join_row(sums, entering[k]);
      uint stored[RUN];
      UNROLLED
      for (int v = 0; v < RUN; ++v) {
        stored[v] = mean_of(sums[v], area, inverse) ^ (ELEMENT_BYTES == 1 ? 0 : flip);
        sums[v] -= element_of(leaving[k], v, BETWEEN_BYTES);
      }
      if (row + k < band.rows) write_band(band, row + k, stored);
    }
  }
}

#else

INLINE uint4 read_band(Band band, int row) {
  const uint offset = (uint)row * band.result_pitch;
  if (band.is_whole) return read_run(band.result, offset, ELEMENT_BYTES);
  uint stored[RUN];
  UNROLLED
  for (int v = 0; v < RUN; ++v) {
    stored[v] =
        read_stored(band.result, offset + min(v, band.count - 1) * ELEMENT_BYTES, ELEMENT_BYTES);
  }
  return run_of(stored, ELEMENT_BYTES);
}

// A band is one span, as long as the window. Its tails are found going up, and wait in the result
// for the heads of the next span, which are found going down. `inverse` is the float 1 / area.
INLINE void finish_band(Band band, Size window, uint flip, uint inverse) {
  const int side = window.height;
  uint tails[RUN] = {NO_TOTAL, NO_TOTAL, NO_TOTAL, NO_TOTAL};
  for (int row = side - 1; row >= 0; row -= hidden_count(AHEAD)) {
    uint4 entering[AHEAD];
    UNROLLED
    for (int k = 0; k < AHEAD; ++k) entering[k] = row_totals(band, max(row - k, 0));
    UNROLLED
    for (int k = 0; k < AHEAD; ++k) {
      join_row(tails, entering[k]);
      if ((uint)(row - k) < (uint)band.rows) write_band(band, row - k, tails);
    }
  }
  uint heads[RUN] = {NO_TOTAL, NO_TOTAL, NO_TOTAL, NO_TOTAL};
  for (int row = 0; row < band.rows; row += hidden_count(AHEAD)) {
    uint4 entering[AHEAD], waiting[AHEAD];
    UNROLLED
    for (int k = 0; k < AHEAD; ++k) {
      entering[k] = row_totals(band, min(row + k + 1, band.rows - 1) + side - 1);
      waiting[k] = read_band(band, min(row + k, band.rows - 1));
    }
    UNROLLED
    for (int k = 0; k < AHEAD; ++k) {
      uint totals[RUN] = {heads[0], heads[1], heads[2], heads[3]};
      join_row(totals, waiting[k]);
      UNROLLED
      for (int v = 0; v < RUN; ++v) {
        totals[v] = SUMS ? stored_of(as_float(totals[v]) * as_float(inverse), ELEMENT_F32)
                         : stored_of_key(totals[v], flip);
      }
      if (row + k < band.rows) write_band(band, row + k, totals);
      join_row(heads, entering[k]);
    }
  }
}

#endif

KERNEL(COLUMN_GROUP_SIZE)
window_columns(GLOBAL const uchar* between, int between_runs, int between_rows, Source source,
               Size window, uint flip, uint inverse, int band_rows, ARRAY(uchar, output)) {
  const int i = (group_x() * COLUMN_GROUP_SIZE + item_id()) * RUN;
  const int length = row_length(source);
  if (i >= length) return;
  const int top = group_y() * band_rows;
  GLOBAL uchar* result = ARRAY_ROW(output, group_z(), top);
  Band band;
  band.between_pitch = between_runs * RUN * BETWEEN_BYTES;
  band.between = between + (size_t)(group_z() * (uint)between_rows + top) * band.between_pitch +
                 i * BETWEEN_BYTES;
  band.result = result + i * ELEMENT_BYTES;
  band.result_pitch = output_pitch;
  band.is_whole = is_whole_run(result, output_pitch, length, i, ELEMENT_BYTES);
  band.count = length - i;
  band.rows = min(band_rows, source.height - top);
  finish_band(band, window, flip, inverse);
}
