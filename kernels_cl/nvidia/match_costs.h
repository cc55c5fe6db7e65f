// The running sums of match.cl: how one item moves the costs of its STRIP pixels and DEPTH
// candidates down by a row.

// The windows of a strip cover STRIP + BLOCK - 1 columns. Of a wide block, only the two ends
// slide, so an item holds those; the words between them are just summed.
#if STRIP % 16 == 0
#define MIDDLE_STEP 4
#define TAIL_WORD (BLOCK > STRIP + 16 ? BLOCK / 16 * 4 : 0)
#else
#define MIDDLE_STEP 1
#define TAIL_WORD (BLOCK > STRIP + 4 ? BLOCK / 4 : 0)
#endif
#define TAIL_BLOCK (BLOCK - 4 * TAIL_WORD)
#define SPAN_WORDS DIVIDE_UP(STRIP + TAIL_BLOCK - 1, 4)

// A stretch of one row.
typedef struct {
  uint left[SPAN_WORDS];
  uint right[SPAN_WORDS + DEPTH - 1];
#if CLAMPED
  int free_from, free_to;                    // In bytes from the span's start.
  uint first_free[DEPTH], last_free[DEPTH];  // Each candidate's right pixel at those two ends.
#endif
} Span;

INLINE void load_words(uint* words, GLOBAL const uint* from, int count, bool in_quads) {
  UNROLLED
  for (int j = 0; j < SPAN_WORDS + DEPTH; j += 4) {
    if (in_quads && j + 1 < count) {
      const uint4 quad = *(GLOBAL const uint4*)(from + j);
      words[j] = quad.x;
      words[j + 1] = quad.y;
      if (j + 2 < count) words[j + 2] = quad.z;
      if (j + 3 < count) words[j + 3] = quad.w;
    } else {
      UNROLLED
      for (int i = j; i < j + 4; ++i) {
        if (i < count) words[i] = from[i];
      }
    }
  }
}

// The bytes of a word that lie before byte `count`, which may be anywhere.
INLINE uint bytes_before(int count) {
  return count >= 4 ? 0xffffffffu : (1u << (8 * max(count, 0))) - 1;
}

// Loads the span that starts `first_word` words into the strip. Unused words cost nothing.
INLINE void load_span(Span* span, GLOBAL const uint* row, Reach reach, int first_word) {
  const int column = reach.column + 4 * first_word;
  load_words(span->left, row + (column >> 2), SPAN_WORDS, STRIP % 16 == 0);

  uint aligned[SPAN_WORDS + DEPTH];
  load_words(aligned, row + reach.left_words + ((column + reach.first_candidate) >> 2),
             SPAN_WORDS + DEPTH, (STRIP | 4 * DEPTH) % 16 == 0);
  UNROLLED
  for (int j = 0; j < SPAN_WORDS + DEPTH - 1; ++j) {
    span->right[j] = word_at_byte(aligned[j], aligned[j + 1], reach.first_candidate & 3);
  }
#if CLAMPED
  GLOBAL const uchar* right = (GLOBAL const uchar*)(row + reach.left_words) + reach.first_candidate;
  span->free_from = reach.first_free - column;
  span->free_to = reach.last_free + 1 - column;
  UNROLLED
  for (int i = 0; i < DEPTH; ++i) {
    span->first_free[i] = right[reach.first_free + 4 * i] * 0x01010101u;
    span->last_free[i] = right[reach.last_free + 4 * i] * 0x01010101u;
  }
#endif
}

// What left word j meets for candidate i.
INLINE uint right_word(const Span* span, int i, int j) {
  uint right = span->right[i + j];
#if CLAMPED
  const uint before = bytes_before(span->free_from - 4 * j);
  const uint after = ~bytes_before(span->free_to - 4 * j);
  right =
      (right & ~(before | after)) | (span->first_free[i] & before) | (span->last_free[i] & after);
#endif
  return right;
}

// How each column's cost changes for the candidates of one cost word. While the window is
// `filling`, both rows enter it. Otherwise the second leaves, and BIAS keeps the bytes positive.
INLINE void find_changes(uint* changes, const Span* first, const Span* second, int word,
                         bool filling) {
  UNROLLED
  for (int j = 0; j < SPAN_WORDS; ++j) {
    uint bytes[COSTS_PER_WORD];
    UNROLLED
    for (int part = 0; part < COSTS_PER_WORD; ++part) {
      const int i = word * COSTS_PER_WORD + part;
      const uint a = small_byte_distances(first->left[j], right_word(first, i, j));
      const uint b = small_byte_distances(second->left[j], right_word(second, i, j));
      bytes[part] = filling ? a + b : a - b + BIAS * 0x01010101u;
    }
    UNROLLED
    for (int byte = 0; byte < 4; ++byte) {
#if WIDE_COSTS
      changes[4 * j + byte] = (bytes[0] >> (8 * byte)) & 0xffu;
#else
      changes[4 * j + byte] = PAIR_BYTES(bytes[0], bytes[1], byte);
#endif
    }
  }
}

// Adds the changes of the columns before the tail.
INLINE void add_middle(uint* sums, Turn turn, Reach reach, bool filling) {
  ROLLED
  for (int word = 0; word < TAIL_WORD; word += MIDDLE_STEP) {
    Span first, second;
    load_span(&first, turn.first, reach, word);
    load_span(&second, turn.second, reach, word);
    UNROLLED
    for (int i = 0; i < DEPTH; ++i) {
      uint a = 0, b = 0;
      UNROLLED
      for (int j = 0; j < MIDDLE_STEP; ++j) {
        a = add_small_byte_distances(a, first.left[j], right_word(&first, i, j));
        b = add_small_byte_distances(b, second.left[j], right_word(&second, i, j));
      }
      sums[i / COSTS_PER_WORD] += (filling ? a + b : a - b) << (16 * (i % COSTS_PER_WORD));
    }
  }
}

// Two costs share a word and are summed as one integer. A half may borrow from the other on the
// way, but every finished cost is in range, so the borrows cancel.
INLINE void advance(uint costs[STRIP][ITEM_WORDS], Turn turn, Reach reach, bool filling) {
  uint sums[ITEM_WORDS];
  UNROLLED
  for (int word = 0; word < ITEM_WORDS; ++word) {
    sums[word] = filling ? 0 : 0u - TAIL_BLOCK * BIAS * (WIDE_COSTS ? 1u : 0x10001u);
  }
  add_middle(sums, turn, reach, filling);

  Span first_head, second_head, first_tail, second_tail;
  load_span(&first_tail, turn.first, reach, TAIL_WORD);
  load_span(&second_tail, turn.second, reach, TAIL_WORD);
  if (TAIL_WORD > 0) {
    load_span(&first_head, turn.first, reach, 0);
    load_span(&second_head, turn.second, reach, 0);
  }
  UNROLLED
  for (int word = 0; word < ITEM_WORDS; ++word) {
    uint head[4 * SPAN_WORDS], tail[4 * SPAN_WORDS];
    find_changes(tail, &first_tail, &second_tail, word, filling);
    if (TAIL_WORD > 0) find_changes(head, &first_head, &second_head, word, filling);

    uint sum = sums[word];
    UNROLLED
    for (int u = 0; u < TAIL_BLOCK; ++u) sum += tail[u];
    costs[0][word] += sum;
    UNROLLED
    for (int x = 1; x < STRIP; ++x) {
      sum += tail[x + TAIL_BLOCK - 1] - (TAIL_WORD > 0 ? head[x - 1] : tail[x - 1]);
      costs[x][word] += sum;
    }
  }
}
