// The running sums of match.cl where registers are few, as on an Intel iGPU at SIMD16.
//
// An item walks along the columns of its strip's windows, a word at a time, and holds only the
// running total of their changes. A pixel's cost loses the total where its window starts and gains
// it where its window ends. So, whatever the block, little but the costs themselves stays live.

#define HEAD_WORDS (STRIP / 4)
#define TAIL_WORD ((BLOCK - 1) / 4 > HEAD_WORDS ? (BLOCK - 1) / 4 : HEAD_WORDS)
#define END_WORD DIVIDE_UP(STRIP + BLOCK - 1, 4)

// One row, at the word that the walk has reached.
typedef struct {
  GLOBAL const uint* row;
  uint left;
  uint right[DEPTH];  // What it meets for each candidate.
  uint aligned;       // The last right word that was loaded.
} Walk;

INLINE GLOBAL const uint* right_words(GLOBAL const uint* row, Reach reach) {
  return row + reach.left_words + ((reach.column + reach.first_candidate) >> 2);
}

INLINE void shift_in(Walk* walk, Reach reach, int word) {
  const uint next = right_words(walk->row, reach)[word];
  UNROLLED
  for (int i = 1; i < DEPTH; ++i) walk->right[i - 1] = walk->right[i];
  walk->right[DEPTH - 1] = word_at_byte(walk->aligned, next, reach.first_candidate & 3);
  walk->aligned = next;
}

INLINE void start_walk(Walk* walk, GLOBAL const uint* row, Reach reach) {
  walk->row = row;
  walk->aligned = *right_words(row, reach);
  UNROLLED
  for (int i = 0; i < DEPTH; ++i) walk->right[i] = 0;
  UNROLLED
  for (int word = 1; word < DEPTH; ++word) shift_in(walk, reach, word);
}

INLINE void step_to(Walk* walk, Reach reach, int word) {
  walk->left = walk->row[(reach.column >> 2) + word];
  shift_in(walk, reach, word + DEPTH);
}

// Of the four columns of a word, for candidate i.
INLINE uint column_costs(const Walk* walk, Reach reach, int word, int i) {
#if CLAMPED
  GLOBAL const uchar* pixels = (GLOBAL const uchar*)(walk->row + reach.left_words);
  uint right = 0;
  ROLLED
  for (int byte = hidden_count(3); byte >= 0; --byte) {
    const int column = clamp(reach.column + 4 * word + byte, reach.first_free, reach.last_free);
    right = right << 8 | pixels[column + reach.first_candidate + 4 * i];
  }
#else
  const uint right = walk->right[i];
#endif
  return small_byte_distances(walk->left, right);
}

// While the window is `filling`, both rows enter it. Otherwise the second leaves, and BIAS keeps
// the bytes positive.
INLINE uint column_changes(const Walk* walks, Reach reach, int word, int i, bool filling) {
  const uint a = column_costs(&walks[0], reach, word, i);
  const uint b = column_costs(&walks[1], reach, word, i);
  return filling ? a + b : a - b + BIAS * 0x01010101u;
}

// Settles cost word k of the windows that start or end in a word of columns. totals[b] is the total
// before its column b.
INLINE void settle(uint costs[STRIP][ITEM_WORDS], int k, const uint* totals, int word,
                   bool filling) {
  const uint bias = filling ? 0 : BLOCK * BIAS * (WIDE_COSTS ? 1u : 0x10001u);
  UNROLLED
  for (int byte = 0; byte < 4; ++byte) {
    const int starting = 4 * word + byte, ending = starting - (BLOCK - 1);
    if (starting < STRIP) costs[starting][k] -= totals[byte] + bias;
    if (ending >= 0 && ending < STRIP) costs[ending][k] += totals[byte + 1];
  }
}

// Two costs share a word and are summed as one integer. A half may borrow from the other on the
// way, but every finished cost is in range, so the borrows cancel.
INLINE void advance(uint costs[STRIP][ITEM_WORDS], Turn turn, Reach reach, bool filling) {
  Walk walks[2];
  start_walk(&walks[0], turn.first, reach);
  start_walk(&walks[1], turn.second, reach);
  uint so_far[ITEM_WORDS];
  UNROLLED
  for (int k = 0; k < ITEM_WORDS; ++k) so_far[k] = 0;

  ROLLED
  for (int word = 0; word < hidden_count(END_WORD); ++word) {
    step_to(&walks[0], reach, word);
    step_to(&walks[1], reach, word);
    UNROLLED
    for (int k = 0; k < ITEM_WORDS; ++k) {
      const uint low = column_changes(walks, reach, word, k * COSTS_PER_WORD, filling);
      const uint high = WIDE_COSTS ? 0 : column_changes(walks, reach, word, 2 * k + 1, filling);
      uint totals[5];
      totals[0] = so_far[k];
      UNROLLED
      for (int byte = 0; byte < 4; ++byte)
        totals[byte + 1] = so_far[k] += PAIR_BYTES(low, high, byte);

      // Registers have no run-time index, so each word that settles something has its own branch.
      UNROLLED
      for (int i = 0; i < HEAD_WORDS + END_WORD - TAIL_WORD; ++i) {
        const int known = i < HEAD_WORDS ? i : i - HEAD_WORDS + TAIL_WORD;
        if (afresh(word, k) == known) settle(costs, k, totals, known, filling);
      }
    }
  }
}
