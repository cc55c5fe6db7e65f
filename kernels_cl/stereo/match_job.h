// What a matching kernel is given, and the rules that turn costs into a disparity.
//
// Candidate k stands for disparity max_disparity - k, so that right pixels ascend with k, and the
// least k wins a tie. Columns count bytes from the start of each part of the planes: left column u
// meets right column u + k, and a pixel's window starts at its own column.

typedef struct {
  Rect pixels;                          // The disparities to write.
  int band_rows;                        // How many rows a group walks down.
  int first_column;                     // The column of pixels.x.
  int row_words, left_words, null_row;  // The planes' layout; see prefilter.cl.
  int first_free, last_free;  // Beyond these columns, OpenCV holds the right column still.
} MatchArea;

typedef struct {
  int candidates, max_disparity;
  int cap, texture, uniqueness, invalid;
} MatchRules;

#define RADIUS (BLOCK / 2)
#define NO_RIVAL 0xffffffffu

typedef struct {
  int candidate;
  uint cost;
  uint before, after;  // The costs of its neighbours, where they exist.
  uint rival;          // The least cost that is not one of those three, or NO_RIVAL.
} Winner;

// The two rows of the planes that one turn of a band reads.
typedef struct {
  GLOBAL const uint* first;
  GLOBAL const uint* second;
} Turn;

INLINE Turn turn_of_rows(GLOBAL const uint* planes, MatchArea area, int first, int second) {
  const Turn turn = {planes + (uint)first * area.row_words, planes + (uint)second * area.row_words};
  return turn;
}

// Turns 0 to RADIUS fill the window of row `top`. Both rows enter it.
INLINE Turn filling_turn(GLOBAL const uint* planes, MatchArea area, int top, int index) {
  const int first = top - RADIUS + 2 * index;
  return turn_of_rows(planes, area, first, index < RADIUS ? first + 1 : area.null_row);
}

// Moves the window from row y to the next. The first row enters it and the second leaves.
INLINE Turn sliding_turn(GLOBAL const uint* planes, MatchArea area, int y) {
  return turn_of_rows(planes, area, y + RADIUS + 1, y - RADIUS);
}

// The sum of |value - cap| along one row of a window.
INLINE uint row_texture(GLOBAL const uint* row, int column, int cap) {
  GLOBAL const uint* words = row + (column >> 2);
  const uint flat = cap * 0x01010101u;
  uint sum = 0;
  SPARING_LOOP
  for (int i = 0; i < hidden_count(BLOCK / 4); ++i) {
    sum = add_small_byte_distances(sum, word_at_byte(words[i], words[i + 1], column & 3), flat);
  }
  const uint rest = (1u << (8 * (BLOCK % 4))) - 1;
  const uint last = word_at_byte(words[BLOCK / 4], words[BLOCK / 4 + 1], column & 3);
  return add_small_byte_distances(sum, last & rest, flat & rest);
}

INLINE uint texture_change(Turn turn, int column, int cap, bool filling) {
  const uint first = row_texture(turn.first, column, cap);
  const uint second = row_texture(turn.second, column, cap);
  return filling ? first + second : first - second;
}

// The disparity in sixteenths of a pixel, or rules.invalid. It has no branch, so that the compiler
// can interleave it with other work.
INLINE short judge(Winner winner, uint texture, MatchRules rules) {
  // rival <= cost + cost * uniqueness / 100, without the division.
  const bool ambiguous =
      (rules.uniqueness > 0) & (winner.rival != NO_RIVAL) &
      ((winner.rival - winner.cost) * 100 <= (ulong)winner.cost * (uint)rules.uniqueness);

  // The tip of a V through the three costs, in 256ths.
  const bool has_neighbours = (winner.candidate > 0) & (winner.candidate < rules.candidates - 1);
  const int lean = has_neighbours ? (int)(winner.after - winner.before) : 0;
  const uint slope = max(max(winner.before, winner.after) - winner.cost, 1u);
  const int tip = (int)(128 * (uint)abs(lean) / slope);
  const int value =
      (256 * (rules.max_disparity - winner.candidate) + (lean < 0 ? -tip : tip) + 15) >> 4;

  const uint rejected = (ambiguous | (texture < (uint)rules.texture)) ? 0xffffffffu : 0;
  return (short)((value & ~rejected) | (rules.invalid & rejected));
}
