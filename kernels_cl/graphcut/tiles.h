// Launches take turns with three tilings, each shifted along the diagonal by a third of a tile.
// Every edge lies within a tile of one of them, and every pixel off the rim of one, so a group
// touches only what lies inside its tile and no two groups conflict.
//
// An item holds a block of 2x2 pixels, its four corners. Local arrays have a plane for each
// corner, which keeps neighbouring items in different banks.

#define TILINGS 3
#define CORNERS 4
#define BLOCKS_ACROSS (TILE_WIDTH / 2)
#define ITEMS (TILE_WIDTH * TILE_HEIGHT / CORNERS)
#define TILE_PIXELS (TILE_WIDTH * TILE_HEIGHT)

// In local memory.
typedef struct {
  uint heights[TILE_PIXELS];
  uint rooms[AXES][TILE_PIXELS];
} Tile;

// An item's block, in the grid.
typedef struct {
  int x, y;
} Block;

INLINE int shift_of(int tiling, int side) {
  return tiling * (side / 6 * 2);
}

INLINE int x_in_tile(int corner) {
  return item_id() % BLOCKS_ACROSS * 2 + corner % 2;
}

INLINE int y_in_tile(int corner) {
  return item_id() / BLOCKS_ACROSS * 2 + corner / 2;
}

INLINE Block own_block(int tiling) {
  const Block block = {group_x() * TILE_WIDTH - shift_of(tiling, TILE_WIDTH) + x_in_tile(0),
                       group_y() * TILE_HEIGHT - shift_of(tiling, TILE_HEIGHT) + y_in_tile(0)};
  return block;
}

INLINE bool stays_in_tile(int corner, int direction) {
  return (uint)(x_in_tile(corner) + step_x(direction)) < TILE_WIDTH &&
         (uint)(y_in_tile(corner) + step_y(direction)) < TILE_HEIGHT;
}

INLINE bool on_rim(int corner) {
  return x_in_tile(corner) == corner % 2 * (TILE_WIDTH - 1) ||
         y_in_tile(corner) == corner / 2 * (TILE_HEIGHT - 1);
}

// In a loop, pass these the item afresh: there are more slots than an iGPU has registers.
INLINE int own_slot(int item, int corner) {
  return corner * ITEMS + item;
}

// Past the rim this wraps round to a pixel whose own edge, the other way, leaves the tile too.
INLINE int neighbour_slot(int item, int corner, int direction) {
  const int x = corner % 2 + step_x(direction), y = corner / 2 + step_y(direction);
  const int holder = item + (y >> 1) * BLOCKS_ACROSS + (x >> 1);
  return ((y & 1) * 2 + (x & 1)) * ITEMS + (holder & (ITEMS - 1));
}

// Where registers are few, this loop stays rolled. It then cannot index them, so it fills an array
// from the end, moving the earlier corners down.
#define EACH_CORNER_SPARINGLY(corner) \
  SPARINGLY_UNROLLED                  \
  for (int corner = 0; corner < hidden_count(CORNERS); ++corner)
#define MAKE_ROOM_AT_END(array) (array[0] = array[1], array[1] = array[2], array[2] = array[3])

// In a step each colour moves once, with barriers between. No two pixels of a colour are
// neighbours: they are the squares of a chessboard or, with diagonals, each corner by itself.
#define COLOURS AXES
#define CORNERS_OF_A_COLOUR (CORNERS / COLOURS)
#define EACH_CORNER(i) \
  UNROLLED             \
  for (int i = 0; i < CORNERS_OF_A_COLOUR; ++i)

// Spelled out, because Intel's compiler will not unroll a loop that holds a barrier.
#define TWO_COLOURS(act, first) \
  act(first);                   \
  local_barrier();              \
  act(first + 1)
#if COLOURS == 2
#define EACH_COLOUR_IN_TURN(act) TWO_COLOURS(act, 0)
#else
#define EACH_COLOUR_IN_TURN(act) \
  TWO_COLOURS(act, 0);           \
  local_barrier();               \
  TWO_COLOURS(act, 2)
#endif

INLINE int corner_of(int colour, int number) {
  const int place = colour * CORNERS_OF_A_COLOUR + number;
  return place == 0 ? 0 : place == 1 ? 3 : place - 1;
}

// A tile is visited only when its flag says that it is due. `due` has one for each tile of each
// tiling. A group sets or clears its own, and only sets those of other tilings.
INLINE GLOBAL uint* due_flag(GLOBAL uint* due, int tiling, int column, int row) {
  return due + (row * groups_across() + column) * TILINGS + tiling;
}

INLINE void make_due(GLOBAL uint* due, int tiling, Block block) {
  *due_flag(due, tiling, (uint)(block.x + shift_of(tiling, TILE_WIDTH)) / TILE_WIDTH,
            (uint)(block.y + shift_of(tiling, TILE_HEIGHT)) / TILE_HEIGHT) = 1;
}

INLINE void make_others_due(GLOBAL uint* due, int tiling, Block block) {
  make_due(due, (tiling + 1) % TILINGS, block);
  make_due(due, (tiling + 2) % TILINGS, block);
}
