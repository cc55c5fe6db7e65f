// Push-relabel within a tile. Neighbours never move together, so each move is a step of the serial
// algorithm. Every pixel relabels, with excess or without: that keeps heights close to the true
// distances between searches, so that excess seldom goes astray.

typedef struct {
  long supply;           // The excess, less the rooms of the edges within the tile.
  uint both_ways[AXES];  // Of the edges behind it.
  uint height;
} Node;

INLINE LOCAL uint* room_slot(LOCAL Tile* tile, int item, int corner, int direction) {
  return &tile->rooms[direction / 2][is_forward(direction)
                                         ? own_slot(item, corner)
                                         : neighbour_slot(item, corner, direction)];
}

// An edge that leaves the tile is closed for this launch, and its flow counts toward the supply.
INLINE void load_node(const Graph* graph, LOCAL Tile* tile, Node* node, int corner) {
  Spot spot = corner_spot(corner);
  // Otherwise Intel's compiler keeps the offset of each plane's slice in registers, and spills.
  spot.z = afresh(0, corner);
  node->supply = terminal_at(graph, spot);
  node->height = has_pixel(graph, spot) ? *height_at(graph, spot) : FAR;
  tile->heights[own_slot(item_id(), corner)] = node->height;
  UNROLLED
  for (int direction = 0; direction < DIRECTIONS; ++direction) {
    Edge edge = edge_at(graph, spot, direction);
    const bool open = stays_in_tile(corner, direction);
    if (is_forward(direction)) {
      *room_slot(tile, item_id(), corner, direction) = open ? edge.room : 0;
    } else {
      node->both_ways[direction / 2] = open ? edge.both_ways : 0;
    }
    if (open) edge.room = 0;
    node->supply -= outflow(edge, direction);
  }
}

INLINE void store_node(const Graph* graph, LOCAL Tile* tile, int corner) {
  const Spot spot = corner_spot(corner);
  if (!has_pixel(graph, spot)) return;
  *height_at(graph, spot) = tile->heights[own_slot(item_id(), corner)];
  UNROLLED
  for (int axis = 0; axis < AXES; ++axis) {
    if (stays_in_tile(corner, 2 * axis))
      *room_at(graph, spot, axis) = *room_slot(tile, item_id(), corner, 2 * axis);
  }
}

typedef struct {
  long excess;
  uint residuals[DIRECTIONS];
  uint heights[DIRECTIONS];  // FAR beyond an edge with no room.
  uint lowest;
} Surroundings;

INLINE void look_along(LOCAL Tile* tile, int item, const Node* node, Surroundings* near, int corner,
                       int direction) {
  const Edge edge = {0, node->both_ways[direction / 2], *room_slot(tile, item, corner, direction)};
  const uint height = tile->heights[neighbour_slot(item, corner, direction)];
  near->excess -= outflow(edge, direction);
  near->residuals[direction] = residual(edge, direction);
  near->heights[direction] = near->residuals[direction] != 0 ? height : FAR;
  near->lowest = min(near->lowest, near->heights[direction]);
}

INLINE Surroundings look_round(LOCAL Tile* tile, int item, const Node* node, int corner) {
  Surroundings near;
  near.excess = node->supply;
  near.lowest = FAR - 1;
  UNROLLED
  for (int direction = 0; direction < DIRECTIONS; ++direction) {
    // Where registers are few, the diagonals' loads wait for the others.
    if (direction == 4) item = afresh(item, near.lowest);
    look_along(tile, item, node, &near, corner, direction);
  }
  return near;
}

INLINE bool relabel(LOCAL Tile* tile, int item, Node* node, const Surroundings* near, int corner) {
  // A pixel on the rim cannot see all its neighbours.
  const bool rises = near->excess >= 0 && near->lowest >= node->height && !on_rim(corner);
  if (rises) tile->heights[own_slot(item, corner)] = node->height = near->lowest + 1;
  return rises;
}

INLINE uint ready_to_push(const Node* node, const Surroundings* near) {
  if (near->excess <= 0 || near->lowest >= node->height || node->height == FAR) return 0;
  return near->excess > 0xffffffffu ? 0xffffffffu : (uint)near->excess;
}

// Returns how much went along the edge, of at most `most`.
INLINE uint push_along(LOCAL Tile* tile, int item, const Node* node, const Surroundings* near,
                       int corner, int direction, uint most) {
  const uint amount =
      near->heights[direction] < node->height ? min(most, near->residuals[direction]) : 0;
  const uint rest = near->residuals[direction] - amount;
  if (amount != 0) {
    *room_slot(tile, item, corner, direction) =
        is_forward(direction) ? rest : node->both_ways[direction / 2] - rest;
  }
  return amount;
}

#if MANY_REGISTERS
// True if anything changed. All loads come first, so that their waits overlap.
INLINE bool move_colour(LOCAL Tile* tile, Node* nodes, int step, int colour) {
  const int item = item_id();
  Surroundings near[CORNERS_OF_A_COLOUR];
  uint ready[CORNERS_OF_A_COLOUR];
  bool rises = false, pushes = false;
  EACH_CORNER(i)
    near[i] = look_round(tile, item, &nodes[corner_of(colour, i)], corner_of(colour, i));
  EACH_CORNER(i) {
    Node* node = &nodes[corner_of(colour, i)];
    rises |= relabel(tile, item, node, &near[i], corner_of(colour, i));
    ready[i] = ready_to_push(node, &near[i]);
    pushes |= ready[i] != 0;
  }
  if (pushes) {
    EACH_CORNER(i) {
      const int corner = corner_of(colour, i);
      UNROLLED
      for (int direction = 0; direction < DIRECTIONS; ++direction)
        ready[i] -= push_along(tile, item, &nodes[corner], &near[i], corner, direction, ready[i]);
    }
  }
  return rises || pushes;
}
#else
// The same moves, one pixel at a time. A pixel that pushes looks at each edge again, so that its
// surroundings are never all held at once.
INLINE bool move_pixel(LOCAL Tile* tile, Node* nodes, int step, int corner) {
  const int item = afresh(item_id(), step + 2 * corner);
  Node* node = &nodes[corner];
  node->height = tile->heights[own_slot(item, corner)];
  Surroundings near = look_round(tile, item, node, corner);
  const bool rises = relabel(tile, item, node, &near, corner);
  uint ready = ready_to_push(node, &near);
  if (ready == 0) return rises;
  const int again = afresh(item_id(), step + 2 * corner + 1);
  UNROLLED
  for (int direction = 0; direction < DIRECTIONS; ++direction) {
    look_along(tile, again, node, &near, corner, direction);
    ready -= push_along(tile, again, node, &near, corner, direction, ready);
  }
  return true;
}

// Spelled out: in a volume Intel's compiler leaves a loop rolled, and the nodes then go to memory.
INLINE bool move_colour(LOCAL Tile* tile, Node* nodes, int step, int colour) {
  const bool moved = move_pixel(tile, nodes, step, corner_of(colour, 0));
  if (CORNERS_OF_A_COLOUR == 1) return moved;
  return move_pixel(tile, nodes, step, corner_of(colour, 1)) || moved;
}
#endif

INLINE Visit discharge_tile(const Graph* graph, LOCAL Tile* tile, Votes* votes) {
  Node nodes[CORNERS];
  EACH_CORNER_SPARINGLY(corner) {
    MAKE_ROOM_AT_END(nodes);
    load_node(graph, tile, &nodes[CORNERS - 1], corner);
  }
  global_barrier();

  Visit visit = {false, false, true, false};
  ROLLED
  for (int step = 0; step < DISCHARGE_STEPS && visit.cut_short; ++step) {
    bool moved = false;
#define MOVE(colour) moved |= move_colour(tile, nodes, step, colour)
    EACH_COLOUR_IN_TURN(MOVE);
    note_step(&visit, votes, moved);
  }

  if (visit.tile_changed) {
    EACH_CORNER_SPARINGLY(corner) store_node(graph, tile, corner);
  }
  return visit;
}
