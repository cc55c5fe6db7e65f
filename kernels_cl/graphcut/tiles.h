// Launches take turns with three tilings, each shifted along the diagonal by a third of a tile; a
// volume has four, shifted by quarters. Every edge lies within a tile of one of them, and every
// pixel off the rim of one, so a group touches only what lies inside its tile and no two groups
// conflict.
//
// An item holds a block of 2x2 pixels of a slice, its four corners. Local arrays have a plane for
// each corner, which keeps neighbouring items in different banks.

#define TILINGS (IS_VOLUME ? 4 : 3)
#define CORNERS 4
#define BLOCKS_ACROSS (TILE_WIDTH / 2)
#define BLOCKS_IN_SLICE (BLOCKS_ACROSS * TILE_HEIGHT / 2)
#define ITEMS (BLOCKS_IN_SLICE * TILE_DEPTH)
#define TILE_PIXELS (TILE_WIDTH * TILE_HEIGHT * TILE_DEPTH)

// In local memory.
typedef struct {
  uint heights[TILE_PIXELS];
  uint rooms[AXES][TILE_PIXELS];
} Tile;

INLINE int shift_of(int tiling, int side) {
  return tiling * (side / (2 * TILINGS) * 2);
}

INLINE Spot corner_spot(int corner) {
  return spot_of(corner % 2, corner / 2, 0);
}

INLINE Spot spot_in_tile(int corner) {
  const int within = IS_VOLUME ? item_id() % BLOCKS_IN_SLICE : item_id();
  return spot_of(within % BLOCKS_ACROSS * 2 + corner % 2, within / BLOCKS_ACROSS * 2 + corner / 2,
                 item_id() / BLOCKS_IN_SLICE);
}

// Where a spot of the group's tile lies in the grid.
INLINE Spot spot_of_tile(int tiling, Spot spot) {
  return spot_of(group_x() * TILE_WIDTH - shift_of(tiling, TILE_WIDTH) + spot.x,
                 group_y() * TILE_HEIGHT - shift_of(tiling, TILE_HEIGHT) + spot.y,
                 group_z() * TILE_DEPTH - shift_of(tiling, TILE_DEPTH) + spot.z);
}

// A tile's pixels in raster order.
INLINE Spot spot_of_slot(int slot) {
  const int row = slot / TILE_WIDTH;
  return spot_of(slot % TILE_WIDTH, IS_VOLUME ? row % TILE_HEIGHT : row, row / TILE_HEIGHT);
}

INLINE bool is_in_tile(Spot spot) {
  return (uint)spot.x < TILE_WIDTH && (uint)spot.y < TILE_HEIGHT && (uint)spot.z < TILE_DEPTH;
}

INLINE bool stays_in_tile(int corner, int direction) {
  return is_in_tile(next_to(spot_in_tile(corner), direction));
}

INLINE bool on_rim(int corner) {
  const Spot spot = spot_in_tile(corner);
  const bool is_outer_slice = IS_VOLUME ? spot.z == 0 || spot.z == TILE_DEPTH - 1 : false;
  return spot.x == corner % 2 * (TILE_WIDTH - 1) || spot.y == corner / 2 * (TILE_HEIGHT - 1) ||
         is_outer_slice;
}

// In a loop, pass these the item afresh: there are more slots than an iGPU has registers.
INLINE int own_slot(int item, int corner) {
  return corner * ITEMS + item;
}

// Past the rim this wraps round to a pixel whose own edge, the other way, leaves the tile too.
INLINE int neighbour_slot(int item, int corner, int direction) {
  const Spot next = next_to(corner_spot(corner), direction);
  const int holder =
      item + next.z * BLOCKS_IN_SLICE + (next.y >> 1) * BLOCKS_ACROSS + (next.x >> 1);
  return ((next.y & 1) * 2 + (next.x & 1)) * ITEMS + (holder & (ITEMS - 1));
}

// Where registers are few, this loop stays rolled. It then cannot index them, so it fills an array
// from the end, moving the earlier corners down.
#define EACH_CORNER_SPARINGLY(corner) \
  SPARINGLY_UNROLLED                  \
  for (int corner = 0; corner < hidden_count(CORNERS); ++corner)
#define MAKE_ROOM_AT_END(array) (array[0] = array[1], array[1] = array[2], array[2] = array[3])

// In a step each colour moves once, with barriers between. No two pixels of a colour are
// neighbours: they are the squares of a chessboard or, with diagonals, each corner by itself.
#define COLOURS (AXES == 4 ? 4 : 2)
#define CORNERS_OF_A_COLOUR (CORNERS / COLOURS)
#define EACH_CORNER(i) \
  UNROLLED             \
  for (int i = 0; i < CORNERS_OF_A_COLOUR; ++i)

// Spelled out, because Intel's compiler will not unroll a loop that holds a barrier.
#define TWO_COLOURS(act, first) \
  act(first);                   \
  local_barrier();              \
  act(first + 1)
#if IS_VOLUME
// From slice to slice the chessboard's colours change places. Whole teams go the same way.
#define IN_EACH_SLICE(act, colour)  \
  if (spot_in_tile(0).z % 2 == 0) { \
    act(colour);                    \
  } else {                          \
    act(1 - colour);                \
  }
#define EACH_COLOUR_IN_TURN(act) \
  IN_EACH_SLICE(act, 0)          \
  local_barrier();               \
  IN_EACH_SLICE(act, 1)
#elif COLOURS == 2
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
INLINE GLOBAL uint* due_flag(const Graph* graph, GLOBAL uint* due, int tiling, Spot tile) {
  const int rows = DIVIDE_UP(graph->size.y + shift_of(TILINGS - 1, TILE_HEIGHT), TILE_HEIGHT);
  return due + ((tile.z * rows + tile.y) * groups_across() + tile.x) * TILINGS + tiling;
}

INLINE Spot own_tile(void) {
  return spot_of(group_x(), group_y(), group_z());
}

// `spot` is seen from the graph's origin.
INLINE void make_due(const Graph* graph, GLOBAL uint* due, int tiling, Spot spot) {
  const Spot place = spot_in_grid(graph, spot);
  const Spot tile = spot_of((uint)(place.x + shift_of(tiling, TILE_WIDTH)) / TILE_WIDTH,
                            (uint)(place.y + shift_of(tiling, TILE_HEIGHT)) / TILE_HEIGHT,
                            (uint)(place.z + shift_of(tiling, TILE_DEPTH)) / TILE_DEPTH);
  *due_flag(graph, due, tiling, tile) = 1;
}
