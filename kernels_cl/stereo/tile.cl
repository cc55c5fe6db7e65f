// Tile matching: one disparity for each TILE_WIDTH x TILE_HEIGHT tile of the right image.
//
// A team of lanes owns a tile, and takes LANE_COUNT * DEPTH candidates in a round. Each lane holds
// the costs of DEPTH of them, which share their left pixels. Instruction issue bounds the kernel.
//
// On NVIDIA's cards one instruction adds four pixels to a cost, so a lane's candidates lie four
// apart and use the same words. Elsewhere they are neighbours, and each pixel is unpacked once, to
// a float: a difference then takes two instructions on any GPU, and every cost is below 2^24.
//
// Defines, besides those: GROUP_SIZE, UNROLL_ROWS.

#define TEAMS (GROUP_SIZE / LANE_COUNT)

// A wide tile is summed in pieces of PIECE columns, as many as the registers hold.
#ifdef NVIDIA_SM
#define PIECE 16
#define SPACING 4
typedef uint Cost;
#else
#define PIECE 12
#define SPACING 1
typedef float Cost;
#endif
#define PIECE_WORDS (PIECE / 4)
#define LEFT_WORDS(columns) DIVIDE_UP((columns) + SPACING * (DEPTH - 1), 4)

// Images have any alignment, so they are read as aligned words and shifted. A word that is not
// wholly below `end` could lie outside the buffer, and is read by the byte.
INLINE uint load_word(GLOBAL const uchar* image, uint word, uint end, bool guarded) {
  if (!guarded || word < end / 4) return ((GLOBAL const uint*)image)[word];
  uint value = 0;
  for (uint byte = 0; word == end / 4 && byte < end % 4; ++byte) {
    value |= (uint)image[4 * word + byte] << (8 * byte);
  }
  return value;
}

INLINE void load_run(uint* words, int count, GLOBAL const uchar* image, uint start, uint end,
                     bool guarded) {
  uint low = load_word(image, start / 4, end, guarded);
  UNROLLED
  for (int j = 0; j < LEFT_WORDS(PIECE); ++j) {
    if (j >= count) continue;
    const uint high = load_word(image, start / 4 + j + 1, end, guarded);
    words[j] = word_at_byte(low, high, start & 3);
    low = high;
  }
}

// One image as a lane sees it: its first byte in the current row, and the image's end.
typedef struct {
  GLOBAL const uchar* image;
  uint start, end;
} Cursor;

#if SPACING == 4

INLINE void add_differences(Cost* costs, const uint* left, const uint* right, int columns) {
  UNROLLED
  for (int j = 0; j < PIECE_WORDS; ++j) {
    if (4 * j >= columns) continue;
    const uint mask = 4 * j + 4 <= columns ? 0xffffffffu : (1u << (8 * (columns % 4))) - 1;
    UNROLLED
    for (int i = 0; i < DEPTH; ++i)
      costs[i] = add_byte_distances(costs[i], left[i + j] & mask, right[j] & mask);
  }
}

#else

INLINE void add_differences(Cost* costs, const uint* left, const uint* right, int columns) {
  UNROLLED
  for (int x = 0; x < PIECE; ++x) {
    if (x >= columns) continue;
    const float pixel = (float)byte_at(right[x / 4], x % 4);
    UNROLLED
    for (int i = 0; i < DEPTH; ++i)
      costs[i] += fabs((float)byte_at(left[(x + i) / 4], (x + i) % 4) - pixel);
  }
}

#endif

INLINE void add_piece(Cost* costs, Cursor left, Cursor right, int first, int columns,
                      bool guarded) {
  uint left_words[LEFT_WORDS(PIECE)], right_words[LEFT_WORDS(PIECE)];
  load_run(left_words, LEFT_WORDS(columns), left.image, left.start + first, left.end, guarded);
  load_run(right_words, DIVIDE_UP(columns, 4), right.image, right.start + first, right.end,
           guarded);
  add_differences(costs, left_words, right_words, columns);
}

INLINE void add_row(Cost* costs, Cursor left, Cursor right, bool guarded) {
  const int whole = TILE_WIDTH / PIECE * PIECE;
  for (int x = 0; whole > 0 && x < hidden_count(whole); x += PIECE)
    add_piece(costs, left, right, x, PIECE, guarded);
  if (TILE_WIDTH > whole) add_piece(costs, left, right, whole, TILE_WIDTH - whole, guarded);
}

INLINE void add_tile(Cost* costs, Cursor left, Cursor right, uint left_pitch, uint right_pitch) {
  // A lane may read on into the next row, but those bytes count only for candidates that it drops.
  const uint reach = TILE_WIDTH + SPACING * DEPTH + 8;
  const bool near_end = left.end - left.start < (TILE_HEIGHT - 1) * left_pitch + reach ||
                        right.end - right.start < (TILE_HEIGHT - 1) * right_pitch + reach;
  if (near_end) {
    ROLLED
    for (int y = 0; y < hidden_count(TILE_HEIGHT);
         ++y, left.start += left_pitch, right.start += right_pitch) {
      add_row(costs, left, right, true);
    }
    return;
  }
#if UNROLL_ROWS
  UNROLLED
#else
  ROLLED
#endif
  for (int y = 0; y < hidden_count(TILE_HEIGHT);
       ++y, left.start += left_pitch, right.start += right_pitch) {
    add_row(costs, left, right, false);
  }
}

LANE_KERNEL(GROUP_SIZE)
match_tiles(IMAGE(const uchar, left), IMAGE(const uchar, right), Size size, int disparities,
            IMAGE(ushort, disparity)) {
  LANE_SCRATCH(scratch, GROUP_SIZE);
  const int tile = group_x() * TEAMS + item_id() / LANE_COUNT;
  const int x = tile * TILE_WIDTH;
  const uint top = group_y() * TILE_HEIGHT;
  const uint last_row = size.height - 1;
  // None for a tile past the right edge, whose team only keeps the others company.
  const int candidates = min(disparities, size.width - TILE_WIDTH - x + 1);
  const Cursor right_tile = {right, right_offset + top * right_pitch + x,
                             right_offset + last_row * right_pitch + size.width};

  uint best_cost = 0xffffffffu, best = 0;
  const int first = lane_id() / SPACING * SPACING * DEPTH + lane_id() % SPACING;
  for (int d = first; d < candidates; d += LANE_COUNT * DEPTH) {
    const Cursor left_tile = {left, left_offset + top * left_pitch + x + d,
                              left_offset + last_row * left_pitch + size.width};
    Cost costs[DEPTH] = {0};
    add_tile(costs, left_tile, right_tile, left_pitch, right_pitch);
    UNROLLED
    for (int i = 0; i < DEPTH; ++i) {
      if (d + SPACING * i < candidates && (uint)costs[i] < best_cost) {
        best_cost = (uint)costs[i];
        best = d + SPACING * i;
      }
    }
  }

  const uint least = lane_min(scratch, best_cost);
  best = lane_min(scratch, best_cost == least ? best : 0xffffffffu);
  if (lane_id() == 0 && candidates > 0) ROW(disparity, group_y())[tile] = (ushort)best;
}
