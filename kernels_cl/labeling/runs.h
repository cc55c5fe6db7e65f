// A forest whose nodes are the runs of set pixels within each word of a bit mask.
//
// A word has at most 16 runs, and run k of word w is node 16 (w + 1) + k: nodes ascend in raster
// order, so a component's root is its first run. Node 0 stands for everything beyond the image.
// Parents are stored as 16 planes, one for each k, so that a mask with few runs touches few planes.
//
// A tile is TILE_WORDS x TILE_ROWS words, with an item for each.

#include "imaging/bit_mask.h"

#define TILE_WORDS 8
#define TILE_ROWS 32
#define TILE_ITEMS (TILE_WORDS * TILE_ROWS)
#define TILE_WIDTH (32 * TILE_WORDS)
#define MOST_RUNS 16
#define OUTSIDE 0

#define tile_column() (group_x() * TILE_WORDS + item_id() % TILE_WORDS)
#define tile_row() (group_y() * TILE_ROWS + item_id() / TILE_WORDS)

INLINE uint own_word(Size size) {
  return tile_row() * words_across(size) + tile_column();
}

INLINE bool has_word(Size size) {
  return tile_column() < words_across(size) && tile_row() < size.height;
}

typedef struct {
  GLOBAL uint* parents;
  uint plane;
} Forest;

INLINE Forest forest_of(GLOBAL uint* parents, Size size) {
  const Forest forest = {parents, (uint)(words_across(size) * size.height + 1)};
  return forest;
}

INLINE uint slot_of(Forest forest, uint node) {
  return node % MOST_RUNS * forest.plane + node / MOST_RUNS;
}

INLINE uint first_node_of(uint word) {
  return (word + 1) * MOST_RUNS;
}

#define FOREST Forest
#define FOREST_PARENT(forest, node) (forest.parents + slot_of(forest, node))
#define FOREST_READ(pointer) read_lagging(pointer)
#define FOREST_NAME(function) function
#include "labeling/union_find.h"

INLINE uint run_starts(uint bits) {
  return bits & ~(bits << 1);
}

// Which of the word's runs holds pixel x.
INLINE int run_at(uint bits, int x) {
  return (int)popcount(run_starts(bits) << (31 - x)) - 1;
}

INLINE uint first_run(uint bits) {
  return bits & ~(bits + (bits & (0u - bits)));
}
