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

// The sum of |value - cap| along one row of a window.
INLINE uint row_texture(GLOBAL const uint* row, int column, int cap) {
  GLOBAL const uint* words = row + (column >> 2);
  const uint flat = cap * 0x01010101u;
  uint sum = 0;
  for (int i = 0; i < BLOCK / 4; ++i) {
    sum = add_byte_distances(sum, word_at_byte(words[i], words[i + 1], column & 3), flat);
  }
  const uint rest = (1u << (8 * (BLOCK % 4))) - 1;
  const uint last = word_at_byte(words[BLOCK / 4], words[BLOCK / 4 + 1], column & 3);
  return add_byte_distances(sum, last & rest, flat & rest);
}

// The disparity in sixteenths of a pixel, or rules.invalid.
INLINE short judge(Winner winner, uint texture, MatchRules rules) {
  // rival <= cost + cost * uniqueness / 100, without the division.
  const bool ambiguous =
      rules.uniqueness > 0 && winner.rival != NO_RIVAL &&
      (winner.rival - winner.cost) * 100 <= (ulong)winner.cost * (uint)rules.uniqueness;
  if (ambiguous || texture < (uint)rules.texture) return (short)rules.invalid;

  // The tip of a V through the three costs, in 256ths.
  int tip = 0;
  if (winner.candidate > 0 && winner.candidate < rules.candidates - 1) {
    // `before` exceeds `cost`, or it would have won the tie.
    const uint slope = max(winner.before, winner.after) - winner.cost;
    const int lean = (int)(winner.after - winner.before);
    tip = (int)(128 * (uint)abs(lean) / slope);
    if (lean < 0) tip = -tip;
  }
  return (short)((256 * (rules.max_disparity - winner.candidate) + tip + 15) >> 4);
}
