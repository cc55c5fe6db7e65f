// OpenCV scans a row from the left, and skips the window after one that fails the first stage. So
// a window is skipped if the unbroken run of such failures to its left is of odd length.
//
// A tile settles that for all its windows but those whose run reaches its left edge. It leaves a
// word of failures for each row, and withdraw_skipped looks there for the few that pass every
// stage.

#define TILE_COLUMNS 32

#define FLAT 0  // Too little contrast; this skips nothing.
#define FAILED 1
#define PASSED 2

// The windows of a row that passed the first stage and are not known to be skipped.
INLINE uint windows_going_on(LOCAL const ushort* verdicts, bool starts_row, GLOBAL uint* failures) {
  uint failed = 0;
  uint going_on = 0;
  bool known = starts_row;
  bool skipped = false;
  SPARING_LOOP
  for (int x = 0; x < TILE_COLUMNS; ++x) {
    const uint verdict = verdicts[x];
    if (verdict == FAILED) failed |= 1u << x;
    if (verdict == PASSED && !(known && skipped)) going_on |= 1u << x;
    skipped = verdict == FAILED && !skipped;
    known = known || verdict != FAILED;
  }
  *failures = failed;
  return going_on;
}

// The same for one window, from the failures of its row up to its own column.
INLINE bool known_to_be_skipped(uint failed, int column, bool starts_row) {
  const int run = clz(~(failed << (31 - column) << 1));
  return run % 2 == 1 && (starts_row || run < column);
}

// A candidate's score is, so far, its row's place in `failures`. The tile to its left has the
// `tile_rows` words before.
KERNEL(GROUP_SIZE)
withdraw_skipped(GLOBAL Candidate* list, int capacity, GLOBAL const uint* failures, int tile_rows,
                 int first_coarse_level) {
  const int count = (int)min((uint)list[0].score, (uint)capacity);
  for (int i = group_x() * GROUP_SIZE + item_id(); i < count; i += groups_across() * GROUP_SIZE) {
    const Candidate candidate = list[1 + i];
    const int column = candidate.level < first_coarse_level ? candidate.x / 2 : candidate.x;
    int start = column;
    for (; start > 0; --start) {
      const int tiles_back = column / TILE_COLUMNS - (start - 1) / TILE_COLUMNS;
      const uint failed = failures[candidate.score - tiles_back * tile_rows];
      if (((failed >> ((start - 1) % TILE_COLUMNS)) & 1) == 0) break;
    }
    if ((column - start) % 2 == 1) list[1 + i].view = WITHDRAWN;
  }
}
