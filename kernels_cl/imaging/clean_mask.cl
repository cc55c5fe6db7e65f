// A run of erosions, dilations and medians on a mask, in one launch.
//
// A group packs a tile and its surround into local memory, and each step goes from one copy to the
// other, 32 pixels to an instruction. Every step spoils the surround by its own reach; the tile
// stays exact. Instruction issue bounds it, so empty stretches are skipped.
//
// Defines: GROUP_SIZE, TILE_WORDS, TILE_ROWS, MOST_REACH (at most 32), MOST_STEPS.

#include "imaging/bit_mask.h"

#define HELD_WORDS (TILE_WORDS + 2)
#define MOST_HELD (HELD_WORDS * (TILE_ROWS + 2 * MOST_REACH))

#define ERODE 0
#define DILATE 1
#define MEDIAN 2

typedef struct {
  int count, reach;
  int steps[MOST_STEPS];  // The operation, plus 256 times the side of its square.
} CleanUp;

// What a group holds: `rows` rows from `top`, and HELD_WORDS words from `left`.
typedef struct {
  Size size;
  int left, top, rows;
} Patch;

INLINE uint held_word(LOCAL const uint* held, Patch patch, int column, int y) {
  return held[clamp(y - patch.top, 0, patch.rows - 1) * HELD_WORDS +
              clamp(column - patch.left, 0, HELD_WORDS - 1)];
}

// The word of the pixels `dx` to the right of those in words[1].
INLINE uint shifted(const uint* words, int dx) {
  if (dx == 0) return words[1];
  return dx > 0 ? words[1] >> dx | words[2] << (32 - dx) : words[1] << -dx | words[0] >> (32 + dx);
}

// Pixels beyond the image count for nothing. With `flip` all ones, this erodes.
INLINE uint dilate(LOCAL const uint* held, Patch patch, int column, int y, int side, uint flip) {
  const int first = max(y - side / 2, 0);
  const int last = min(y + (side - 1) / 2, patch.size.height - 1);
  uint words[3] = {0, 0, 0};
  for (int row = first; row <= last; ++row) {
    UNROLLED
    for (int i = 0; i < 3; ++i) words[i] |= held_word(held, patch, column + i - 1, row) ^ flip;
  }
  UNROLLED
  for (int i = 0; i < 3; ++i) words[i] &= bits_inside(patch.size, column + i - 1);
  if ((words[0] | words[1] | words[2]) == 0) return flip;
  uint any = 0;
  for (int dx = -(side / 2); dx <= (side - 1) / 2; ++dx) any |= shifted(words, dx);
  return any ^ flip;
}

// A word of the image with its edge pixels repeated outward.
INLINE uint repeating_word(LOCAL const uint* held, Patch patch, int column, int y) {
  const uint inside = bits_inside(patch.size, column);
  if (inside == 0xffffffffu) return held_word(held, patch, column, y);
  const int edge = column < 0 ? 0 : patch.size.width - 1;
  const uint word = held_word(held, patch, edge >> 5, y);
  return (word & inside) | ((0u - (word >> (edge & 31) & 1)) & ~inside);
}

// Adds 32 numbers to 32 others. Each array has a bit of all the numbers in each word.
INLINE void add_planes(uint* sums, int sum_planes, const uint* values, int value_planes) {
  uint carry = 0;
  UNROLLED
  for (int i = 0; i < 7; ++i) {
    if (i >= sum_planes) continue;
    const uint value = i < value_planes ? values[i] : 0, odd = sums[i] ^ value;
    const uint both = sums[i] & value;
    sums[i] = odd ^ carry;
    carry = both | (odd & carry);
  }
}

// Each pixel counts its column in four bit planes, and then its window in seven. That count starts
// so far below 64 that a majority is what sets the top plane.
INLINE uint median(LOCAL const uint* held, Patch patch, int column, int y, int side) {
  uint columns[3][4] = {{0}}, any = 0;
  for (int dy = -(side / 2); dy <= side / 2; dy += hidden_count(1)) {
    const int row = clamp(y + dy, 0, patch.size.height - 1);
    UNROLLED
    for (int i = 0; i < 3; ++i) {
      const uint word = repeating_word(held, patch, column + i - 1, row);
      add_planes(columns[i], 4, &word, 1);
      any |= word;
    }
  }
  if (any == 0) return 0;

  const int start = 64 - (side * side + 1) / 2;
  uint planes[7];
  UNROLLED
  for (int i = 0; i < 7; ++i) planes[i] = 0u - (start >> i & 1);
  add_planes(planes, 7, columns[1], 4);
  for (int dx = 1; dx <= side / 2; dx += hidden_count(1)) {
    uint pair[5] = {0}, left[4];
    UNROLLED
    for (int i = 0; i < 4; ++i) {
      pair[i] = columns[1][i] >> dx | columns[2][i] << (32 - dx);
      left[i] = columns[1][i] << dx | columns[0][i] >> (32 - dx);
    }
    add_planes(pair, 5, left, 4);
    add_planes(planes, 7, pair, 5);
  }
  return planes[6];
}

// A chain of selects: a run-time index would move the whole struct out of the registers.
INLINE int step_at(CleanUp clean_up, int index) {
  int step = 0;
  UNROLLED
  for (int i = 0; i < MOST_STEPS; ++i) step = i == index ? clean_up.steps[i] : step;
  return step;
}

KERNEL(GROUP_SIZE)
clean_mask(IMAGE(const uchar, mask), Size size, int only_full, CleanUp clean_up, GLOBAL uint* words,
           GLOBAL uint* copy) {
  LOCAL_ARRAY uint copies[2][MOST_HELD];
  const Patch patch = {size, group_x() * TILE_WORDS - 1, group_y() * TILE_ROWS - clean_up.reach,
                       TILE_ROWS + 2 * clean_up.reach};
  const int column = patch.left + item_id() % HELD_WORDS;
  const uint inside = bits_inside(size, column);

  for (int i = item_id(); i < patch.rows * HELD_WORDS; i += GROUP_SIZE) {
    const int y = patch.top + i / HELD_WORDS;
    copies[0][i] =
        inside != 0 && y >= 0 && y < size.height
            ? pack_word(mask, mask_offset + y * mask_pitch, column, size.width, only_full)
            : 0;
  }
  local_barrier();

  int spoiled = 0;
  for (int index = 0; index < clean_up.count; ++index) {
    const int operation = step_at(clean_up, index) & 255;
    const int side = step_at(clean_up, index) >> 8 & 255;
    LOCAL const uint* held = copies[index % 2];
    spoiled += side / 2;
    for (int i = spoiled * HELD_WORDS + item_id(); i < (patch.rows - spoiled) * HELD_WORDS;
         i += GROUP_SIZE) {
      const int y = patch.top + i / HELD_WORDS;
      const uint word = operation == MEDIAN
                            ? median(held, patch, column, y, side)
                            : dilate(held, patch, column, y, side, operation == ERODE ? ~0u : 0);
      copies[1 - index % 2][i] = word & inside;
    }
    local_barrier();
  }

  if (inside == 0 || column == patch.left || column > patch.left + TILE_WORDS) return;
  for (int row = item_id() / HELD_WORDS; row < TILE_ROWS; row += GROUP_SIZE / HELD_WORDS) {
    const int y = group_y() * TILE_ROWS + row;
    if (y >= size.height) continue;
    const int at = y * words_across(size) + column;
    words[at] = copy[at] = held_word(copies[clean_up.count % 2], patch, column, y);
  }
}

// To 0 and 255.
KERNEL(GROUP_SIZE)
unpack_mask(GLOBAL const uint* words, Size size, IMAGE(uchar, mask)) {
  const int x = group_x() * GROUP_SIZE + item_id();
  if (x >= size.width) return;
  const uint word = words[group_y() * words_across(size) + x / 32];
  ROW(mask, group_y())[x] = (word >> (x % 32) & 1) != 0 ? 255 : 0;
}
