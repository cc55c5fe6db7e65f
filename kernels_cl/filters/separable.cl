// A short separable filter, in one pass over memory. A group walks down a strip of the image, and
// an item owns a run of its columns. Rows are converted to floats once, into local memory, where
// the item finds its neighbours for the row taps. It then adds that sum to each of the column sums
// that are still open, which it holds in registers, and stores the one that is complete.
//
// Arithmetic bounds it. Products are rounded before they are added, in the order of the taps, as in
// long_filter.cl. Where the taps are symmetric, two sums share each product.
//
// Defines: GROUP_SIZE, RUN, CHANNELS, ROW_TAPS, COLUMN_TAPS, SYMMETRIC, STEP_ROWS, MOST_ROWS.

#include "filters/source.h"
// After source.h, which it uses.
#include "filters/runs.h"

#define REACH (ROW_TAPS / 2 * CHANNELS)
// So many items at each end of the group only fetch the neighbours of the others.
#define MARGIN DIVIDE_UP(REACH, RUN)
#define STAGED (GROUP_SIZE * RUN)
#define STEPS_AT_ONCE (COLUMN_TAPS > 15 ? 1 : MANY_REGISTERS ? 4 : 2)

// Of symmetric taps, the first half and the middle one.
typedef struct {
  float at[16];
} Taps;
#define TAP(taps, count, k) (taps).at[SYMMETRIC && 2 * (k) >= (count) ? (count)-1 - (k) : (k)]

// What the group stages in one step.
typedef struct {
  GLOBAL const uchar* image;
  LOCAL const uint* offsets;  // Of the image's row for each staged one.
  int first;                  // The element that is staged first in each row.
  int begin, end;             // The staged places between which runs are whole.
  int count;                  // How many places are needed.
} Strip;

INLINE void stage_run(LOCAL float* to, uint4 run, int element, int bytes) {
  float numbers[RUN];
  UNROLLED
  for (int v = 0; v < RUN; ++v) numbers[v] = number_of(element_of(run, v, bytes), element, bytes);
#if RUN == 4
  *(LOCAL float4*)to = make_float4(numbers[0], numbers[1], numbers[2], numbers[3]);
#elif RUN == 2
  *(LOCAL float2*)to = make_float2(numbers[0], numbers[1]);
#else
  *to = numbers[0];
#endif
}

// Each item loads its own run. The elements that are left, at the image's sides, are dealt out over
// the group, since a few items that fetched them one after another would hold up all the others.
INLINE void stage_rows(LOCAL float* staged, Strip strip, Source source, int bytes) {
  const int own = item_id() * RUN;
  if (own >= strip.begin && own < strip.end) {
    uint4 runs[STEP_ROWS];
    UNROLLED
    for (int k = 0; k < STEP_ROWS; ++k)
      runs[k] = read_run(strip.image, strip.offsets[k] + (strip.first + own) * bytes, bytes);
    UNROLLED
    for (int k = 0; k < STEP_ROWS; ++k)
      stage_run(staged + k * STAGED + own, runs[k], source.element, bytes);
  }
  const int whole = strip.end - strip.begin;
  ROLLED
  for (int left = item_id(); left < strip.count - whole; left += hidden_count(GROUP_SIZE)) {
    const int place = left < strip.begin ? left : left + whole;
    const int column = source_column(source, strip.first + place);
    uint stored[STEP_ROWS];
    UNROLLED
    for (int k = 0; k < STEP_ROWS; ++k)
      stored[k] = read_stored(strip.image, strip.offsets[k] + max(column, 0) * bytes, bytes);
    UNROLLED
    for (int k = 0; k < STEP_ROWS; ++k) {
      staged[k * STAGED + place] =
          number_of(column < 0 ? source.fill : stored[k], source.element, bytes);
    }
  }
}

// `own` is the item's run in a staged row.
INLINE void filter_row(LOCAL const float* own, Taps taps, float* sums) {
  UNROLLED
  for (int run = -MARGIN; run <= MARGIN; ++run) {
#if RUN == 4
    const float4 four = ((LOCAL const float4*)own)[run];
    const float numbers[4] = {four.x, four.y, four.z, four.w};
#elif RUN == 2 && MANY_REGISTERS
    const float2 two = ((LOCAL const float2*)own)[run];
    const float numbers[2] = {two.x, two.y};
#else
    LOCAL const float* numbers = own + run * RUN;
#endif
    UNROLLED
    for (int pair = 0; pair < RUN * RUN; ++pair) {
      const int from = pair / RUN, v = pair % RUN;
      const int along = run * RUN + from - v + REACH;
      if (along < 0 || along > 2 * REACH || along % CHANNELS != 0) continue;
      const float product = TAP(taps, ROW_TAPS, along / CHANNELS) * numbers[from];
      sums[v] = along == 0 ? product : sums[v] + product;
    }
  }
}

INLINE void store_sums(GLOBAL uchar* to, bool is_whole, int count, int element, const float* sums) {
  uint stored[RUN];
  // A sum that starts from 0 is never -0.
  UNROLLED
  for (int v = 0; v < RUN; ++v)
    stored[v] = stored_of(element == ELEMENT_U8 ? sums[v] : sums[v] + 0.0f, element);
  write_run(to, 0, is_whole, count, bytes_of(element), stored);
}

// open[k] has the terms of taps 0 to k. It takes in a filtered row, which leaves as the last sums.
INLINE void filter_columns(float open[COLUMN_TAPS][RUN], Taps taps, float* sums) {
  UNROLLED
  for (int v = 0; v < RUN; ++v) {
    UNROLLED
    for (int k = COLUMN_TAPS - 1; k > 0; --k)
      open[k][v] = open[k - 1][v] + TAP(taps, COLUMN_TAPS, k) * sums[v];
    open[0][v] = taps.at[0] * sums[v];
    sums[v] = open[COLUMN_TAPS - 1][v];
  }
}

// A band and its halo are a whole number of steps, and at most MOST_ROWS. The row taps make
// `filtered_constant` of a constant border.
KERNEL(GROUP_SIZE)
separable_filter(ARRAY(const uchar, input), Source source, Taps row_taps, Taps column_taps,
                 float filtered_constant, int band_rows, ARRAY(uchar, output)) {
  LOCAL_ARRAY float4 runs[STEP_ROWS * STAGED / 4];
  LOCAL_ARRAY uint offsets[MOST_ROWS];
  LOCAL float* staged = (LOCAL float*)runs;
  LOCAL float* own = staged + item_id() * RUN;
  source.channels = CHANNELS;  // So that dividing by it is cheap.
  const int bytes = bytes_of(source.element);
  const int length = row_length(source);
  const int first = group_y() * band_rows;
  const int rows = min(band_rows, source.height - first);

  Strip strip;
  strip.image = ARRAY_ROW(input, group_z(), 0);
  strip.first = (group_x() * (GROUP_SIZE - 2 * MARGIN) - MARGIN) * RUN;
  strip.count = min(STAGED, length - strip.first + MARGIN * RUN);
  strip.begin = max(-strip.first, 0);
  strip.end = is_aligned(strip.image, input_pitch, bytes)
                  ? min(STAGED, (length - strip.first) & -RUN)
                  : strip.begin;
  ROLLED
  for (int k = item_id(); k < band_rows + COLUMN_TAPS - 1; k += hidden_count(GROUP_SIZE)) {
    const int y = bordered(first + k - COLUMN_TAPS / 2, source.height, source.rule);
    offsets[k] = (uint)max(y, 0) * input_pitch;
  }
  local_barrier();

  GLOBAL uchar* result = ARRAY_ROW(output, group_z(), first);
  const int i = strip.first + item_id() * RUN;
  const bool is_whole = is_whole_run(result, output_pitch, length, i, bytes);
  const bool has_results = item_id() >= MARGIN && item_id() < GROUP_SIZE - MARGIN && i < length;
  float open[COLUMN_TAPS][RUN];
  UNROLLED
  for (int k = 0; k < COLUMN_TAPS * RUN; ++k) open[k / RUN][k % RUN] = 0.0f;

  // `done` counts the band's rows of results. It is negative while the first sums fill.
  for (int done = 1 - COLUMN_TAPS; done < rows; done += STEP_ROWS) {
    strip.offsets = offsets + (done + COLUMN_TAPS - 1);
    if (bytes == 1) {
      stage_rows(staged, strip, source, 1);
    } else if (bytes == 2) {
      stage_rows(staged, strip, source, 2);
    } else {
      stage_rows(staged, strip, source, 4);
    }
    if (done + STEP_ROWS < rows && (uint)i < (uint)length) {
      const uint ahead = strip.offsets[STEP_ROWS + item_id() % STEP_ROWS] + i * bytes;
      warm_cache((GLOBAL const uint*)(strip.image + ahead));
    }
    local_barrier();

    const int steps = has_results ? min(STEP_ROWS, rows - done) : 0;
    const int top = first + done + COLUMN_TAPS / 2;
    const bool meets_constant =
        source.rule == BORDER_CONSTANT && (top < 0 || top + STEP_ROWS > source.height);
    const uint offset = (uint)done * output_pitch + (uint)(i * bytes);
    float sums[RUN];
    // The usual case has a loop of its own, with no branch in it.
    if (source.element == ELEMENT_U8 && is_whole && !meets_constant) {
      ROLLED
      for (int step = 0; step < steps; step += hidden_count(STEPS_AT_ONCE)) {
        UNROLLED
        for (int k = 0; k < STEPS_AT_ONCE; ++k) {
          filter_row(own + (step + k) * STAGED, row_taps, sums);
          filter_columns(open, column_taps, sums);
          if ((uint)(done + step + k) >= (uint)rows) continue;
          store_sums(result + (offset + (step + k) * output_pitch), true, RUN, ELEMENT_U8, sums);
        }
      }
    } else {
      ROLLED
      for (int step = 0; step < steps; step += hidden_count(1)) {
        filter_row(own + step * STAGED, row_taps, sums);
        if (meets_constant && (uint)(top + step) >= (uint)source.height) {
          UNROLLED
          for (int v = 0; v < RUN; ++v) sums[v] = filtered_constant;
        }
        filter_columns(open, column_taps, sums);
        if (done + step < 0) continue;
        store_sums(result + (offset + step * output_pitch), is_whole, length - i, source.element,
                   sums);
      }
    }
    local_barrier();
  }
}
