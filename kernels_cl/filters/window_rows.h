// The first pass of sliding_window.cl. A group stages a stretch of a row in local memory, and an
// item takes SPAN pixels of one channel. SPAN is odd, which spreads the items over the banks.

#define STRETCH (GROUP_SIZE * SPAN)
#define STAGING_TURNS DIVIDE_UP(STRETCH + RUN, GROUP_SIZE * RUN)

// The word that is staged for one element of each lane's row.
INLINE uint staged_word(uint stored, uint stored_below, uint flip) {
  if (LANES == 2) return join_halves(stored, stored_below) ^ flip * 0x10001u;
  return SUMS_FLOATS ? stored : key_of(stored, flip);
}

// Stages `count` elements from element `first`, a multiple of RUN, of LANES rows from row `y`.
INLINE void stage_stretch(LOCAL uint4* line, GLOBAL const uchar* image, uint pitch, Source source,
                          int first, int count, int y, uint flip) {
  const int upper = bordered(y, source.height, source.rule);
  const int lower = bordered(y + LANES - 1, source.height, source.rule);
  // Whole runs lie from `begin` to `end`.
  const bool has_runs = (upper | lower) >= 0 && is_aligned(image, pitch, ELEMENT_BYTES);
  const int begin = has_runs ? min(max(-first, 0), count) : count;
  const int end = max(begin, min(count + RUN - 1, row_length(source) - first) & -RUN);

  uint4 uppers[STAGING_TURNS], lowers[STAGING_TURNS];
  const int own = begin + item_id() * RUN;
  UNROLLED
  for (int turn = 0; turn < STAGING_TURNS; ++turn) {
    const uint offset = (first + own + turn * GROUP_SIZE * RUN) * ELEMENT_BYTES;
    if (!has_runs || own + turn * GROUP_SIZE * RUN >= end) break;
    uppers[turn] = read_run(image, (uint)upper * pitch + offset, ELEMENT_BYTES);
    lowers[turn] = read_run(image, (uint)lower * pitch + offset, ELEMENT_BYTES);
  }
  UNROLLED
  for (int turn = 0; turn < STAGING_TURNS; ++turn) {
    if (!has_runs || own + turn * GROUP_SIZE * RUN >= end) break;
    uint words[RUN];
    UNROLLED
    for (int v = 0; v < RUN; ++v) {
      words[v] = LANES == 2 ? pair_bytes(uppers[turn].x ^ flip * 0x01010101u,
                                         lowers[turn].x ^ flip * 0x01010101u, v)
                            : staged_word(element_of(uppers[turn], v, ELEMENT_BYTES), 0, flip);
    }
    line[own / RUN + turn * GROUP_SIZE] = make_uint4(words[0], words[1], words[2], words[3]);
  }

  const int skipped = has_runs ? end - begin : 0;
  ROLLED
  for (int k = item_id(); k < max(count - skipped, begin); k += hidden_count(GROUP_SIZE)) {
    const int at = k < begin ? k : k + skipped;
    const int column = source_column(source, first + at);
    ((LOCAL uint*)line)[at] =
        staged_word(stored_at(image, pitch, source, column, upper, ELEMENT_BYTES),
                    stored_at(image, pitch, source, column, lower, ELEMENT_BYTES), flip);
  }
}

// Leaves the heads of the span in its place, and its tails in `totals`.
INLINE void scan_span(LOCAL uint* span, uint* totals) {
  UNROLLED
  for (int j = 0; j < SPAN; ++j) totals[j] = span[j * CHANNELS];
  uint head = totals[0];
  UNROLLED
  for (int j = 1; j < SPAN; ++j) span[j * CHANNELS] = head = joined(head, totals[j]);
  UNROLLED
  for (int j = SPAN - 2; j >= 0; --j) totals[j] = joined(totals[j], totals[j + 1]);
}

// Extends each tail to its whole window, which is longer than a span.
INLINE void join_spans(LOCAL const uint* span, int side, uint* totals) {
  // Windows end in this span or the next.
  const int last = (side - 1) / SPAN;
  uint fewer = NO_TOTAL;
  for (int k = 1; k < last; ++k) fewer = joined(fewer, span[(k * SPAN + SPAN - 1) * CHANNELS]);
  const uint more = joined(fewer, span[(last * SPAN + SPAN - 1) * CHANNELS]);
  UNROLLED
  for (int j = 0; j < SPAN; ++j) {
    const uint whole_spans = j + side - 1 < (last + 1) * SPAN ? fewer : more;
    totals[j] = joined(joined(totals[j], whole_spans), span[(j + side - 1) * CHANNELS]);
  }
}

INLINE void total_short_windows(LOCAL const uint* span, int side, uint* totals) {
  UNROLLED
  for (int j = 0; j < SPAN; ++j) totals[j] = span[j * CHANNELS];
  ROLLED
  for (int k = 1; k < side; k += hidden_count(1)) {
    UNROLLED
    for (int j = 0; j < SPAN; ++j) totals[j] = joined(totals[j], span[(j + k) * CHANNELS]);
  }
}

// The group makes `stretch_results` totals, a multiple of RUN. `between` has `between_rows` rows
// for each image, of `between_runs` runs each.
KERNEL(GROUP_SIZE)
window_rows(ARRAY(const uchar, input), Source source, Size window, uint flip, int stretch_results,
            GLOBAL uchar* between, int between_runs, int between_rows) {
  // The last span that has results may read a span and a run beyond the stretch.
  LOCAL_ARRAY uint4 line[STRETCH / RUN + SPAN + 2];
  const int first = group_x() * stretch_results;
  const int count = min(stretch_results, row_length(source) - first);
  const int needed = count + (window.width - 1) * CHANNELS;
  const int start = first - window.width / 2 * CHANNELS;
  const int skew = start & (RUN - 1);
  source.channels = CHANNELS;  // So that dividing by it is cheap.
  stage_stretch(line, ARRAY_ROW(input, group_z(), 0), input_pitch, source, start - skew,
                needed + skew, group_y() * LANES - window.height / 2, flip);
  local_barrier();

  const int own = item_id() / CHANNELS * CHANNELS * (SPAN - 1) + item_id();
  LOCAL uint* span = (LOCAL uint*)line + skew + own;
  uint totals[SPAN] = {0};
  if (window.width > SPAN && own < needed) scan_span(span, totals);
  local_barrier();
  if (own < count) {
    if (window.width > SPAN) {
      join_spans(span, window.width, totals);
    } else {
      total_short_windows(span, window.width, totals);
    }
  }
  local_barrier();
  if (own < count) {
    UNROLLED
    for (int j = 0; j < SPAN; ++j) ((LOCAL uint*)line)[own + j * CHANNELS] = totals[j];
  }
  local_barrier();

  const uint pitch = between_runs * RUN * BETWEEN_BYTES;
  GLOBAL uchar* row =
      between + (size_t)(group_z() * (uint)between_rows + group_y() * LANES) * pitch;
  ROLLED
  for (int at = item_id() * RUN; at < count; at += hidden_count(GROUP_SIZE * RUN)) {
    const uint4 four = line[at / RUN];
    UNROLLED
    for (int lane = 0; lane < LANES; ++lane) {
      const int shift = 16 * lane;
      const uint stored[RUN] = {four.x >> shift, four.y >> shift, four.z >> shift, four.w >> shift};
      write_run(row, lane * pitch + (first + at) * BETWEEN_BYTES, true, RUN, BETWEEN_BYTES, stored);
    }
  }
}
