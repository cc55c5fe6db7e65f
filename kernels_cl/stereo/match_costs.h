// The running sums of match.cl: how one item moves the costs of its pixels down by a row.
//
// It walks along the columns of its strip's windows, and holds only the running total of their
// changes. A pixel's cost loses the total where its window starts and gains it where its window
// ends. So, whatever the block, little but the costs themselves stays live.
//
// Two costs share a word and are summed as one integer. A half may borrow from the other on the
// way, but every finished cost is in range, so the borrows cancel.

#include "stereo/spread.h"

#define ONES 0x01010101u

// Words of two columns: those in which windows start, and those in which they end.
#define HEAD_WORDS (STRIP / 2)
#define TAIL_WORD (RADIUS > HEAD_WORDS ? RADIUS : HEAD_WORDS)
#define END_WORD (HEAD_WORDS + RADIUS)

typedef struct {
  int column, first_candidate;
  MatchArea area;
} Reach;

// Each byte of `apart` is LEFT_RAISE + left - right.
INLINE uint distances(uint apart) {
  const uint positive = apart >> 7 & ONES;
  return (apart ^ (LEFT_RAISE * ONES + positive)) + positive;
}

INLINE uint raise_less_distances(uint apart) {
  const uint positive = apart >> 7 & ONES;
  return (apart ^ (positive * 0xffu)) - positive;
}

// From any word's address.
INLINE uint4 four_words(GLOBAL const uint* words) {
#ifdef __OPENCL_VERSION__
  return vload4(0, words);
#else
  return make_uint4(words[0], words[1], words[2], words[3]);
#endif
}

// One row, with the four left words that the walk has reached.
typedef struct {
  GLOBAL const uint* row;
  uint4 lefts;
} Walk;

// For the two columns of a word, and candidates 2 * pair and the next. `turn` counts the words
// since the last load.
INLINE uint apart_at(Walk* walk, Reach reach, int word, int turn, int pair) {
  if (turn == 0 && pair == 0) walk->lefts = four_words(walk->row + (reach.column >> 1) + word);
  const uint4 lefts = walk->lefts;
  const uint left = turn == 0 ? lefts.x : turn == 1 ? lefts.y : turn == 2 ? lefts.z : lefts.w;
  GLOBAL const uint* right = walk->row + reach.area.left_words + reach.first_candidate / 2 + pair;
  if (!CLAMPED) return left - (right + (reach.column >> 1))[word];
  uint met = 0;
  UNROLLED
  for (int i = 0; i < 2; ++i) {
    const int column =
        clamp(reach.column + 2 * word + i, reach.area.first_free, reach.area.last_free);
    met |= (right[column >> 1] >> (8 * (column & 1)) & 0x00ff00ffu) << (8 * i);
  }
  return left - met;
}

// Before a column its windows start, and after it they end.
INLINE void pass_column(uint costs[STRIP][ITEM_WORDS], int k, uint* total, uint change, int column,
                        bool filling) {
  if (column < STRIP) costs[column][k] -= *total;
  *total += change;
  // Every window has one such column, which takes the raise off all of its columns.
  if (!filling && column % BLOCK == 0) *total -= BLOCK * LEFT_RAISE * (WIDE_COSTS ? 1u : 0x10001u);
  const int ending = column - (BLOCK - 1);
  if (ending >= 0 && ending < STRIP) costs[ending][k] += *total;
}

// While the window is `filling`, both rows enter it. Otherwise the second leaves. A word that only
// lies between the starts and the ends passes as the first such word, whose number is known.
INLINE void pass_word(uint costs[STRIP][ITEM_WORDS], uint* totals, Walk* walks, Reach reach,
                      int word, int known_word, int turn, bool filling) {
  UNROLLED
  for (int pair = 0; pair < DEPTH / 2; ++pair) {
    const uint second = apart_at(&walks[1], reach, word, turn, pair);
    const uint changes = distances(apart_at(&walks[0], reach, word, turn, pair)) +
                         (filling ? distances(second) : raise_less_distances(second));
    UNROLLED
    for (int i = 0; i < 2; ++i) {
      UNROLLED
      for (int part = 0; part < ITEM_WORDS / (DEPTH / 2); ++part) {
        const int k = WIDE_COSTS ? 2 * pair + part : pair;
        const uint change =
            WIDE_COSTS ? byte_at(changes, 2 * part + i) : changes >> (8 * i) & 0x00ff00ffu;
        pass_column(costs, k, &totals[k], change, 2 * known_word + i, filling);
      }
    }
  }
}

INLINE void advance(uint costs[STRIP][ITEM_WORDS], Turn turn, Reach reach, bool filling) {
  Walk walks[2];
  walks[0].row = turn.first, walks[1].row = turn.second;
  uint totals[ITEM_WORDS];
  UNROLLED
  for (int k = 0; k < ITEM_WORDS; ++k) totals[k] = 0;
  UNROLLED
  for (int word = 0; word < HEAD_WORDS; ++word)
    pass_word(costs, totals, walks, reach, word, word, word % 4, filling);
  ROLLED
  for (int word = HEAD_WORDS; TAIL_WORD > HEAD_WORDS && word < hidden_count(TAIL_WORD); ++word)
    pass_word(costs, totals, walks, reach, word, HEAD_WORDS, 0, filling);
  UNROLLED
  for (int word = TAIL_WORD; word < END_WORD; ++word) {
    const int since_load = word - (TAIL_WORD > HEAD_WORDS ? TAIL_WORD : 0);
    pass_word(costs, totals, walks, reach, word, word, since_load % 4, filling);
  }
}
