// Push-relabel within a tile. Neighbours never move together, so each move is a step of the serial
// algorithm. Every pixel relabels, with excess or without: that keeps heights close to the true
// distances between searches, so that excess seldom goes astray.

typedef struct {
  long supply;  // The excess, were nothing to flow within the tile.
  int capacities[DIRECTIONS];
  uint height;
} Node;

INLINE LOCAL int* flow_slot(LOCAL Tile* tile, int corner, int direction) {
  return &tile->flows[direction / 2][direction % 2 == 0 ? own_slot(corner) : neighbour_slot(corner, direction)];
}

// An edge that leaves the tile is closed for this launch, and its flow counts toward the supply.
INLINE Node load_node(const Graph* graph, GLOBAL const uint* heights, LOCAL Tile* tile, Block block, int corner) {
  const int x = block.x + corner % 2, y = block.y + corner / 2;
  Node node;
  node.supply = terminal_at(graph, x, y);
  node.height = has_pixel(graph->size, x, y) ? heights[index_of(graph->size, x, y)] : FAR;
  tile->heights[own_slot(corner)] = node.height;
  UNROLLED
  for (int direction = 0; direction < DIRECTIONS; ++direction) {
    const Arc arc = arc_at(graph, x, y, direction);
    const bool open = stays_in_tile(corner, direction);
    node.capacities[direction] = open ? arc.capacity : 0;
    node.supply -= open ? 0 : arc.outflow;
    if (direction % 2 == 0) *flow_slot(tile, corner, direction) = open ? arc.outflow : 0;
  }
  return node;
}

INLINE void store_node(const Graph* graph, GLOBAL uint* heights, LOCAL Tile* tile, Block block, int corner) {
  const int x = block.x + corner % 2, y = block.y + corner / 2;
  if (!has_pixel(graph->size, x, y)) return;
  const uint pixel = index_of(graph->size, x, y);
  heights[pixel] = tile->heights[own_slot(corner)];
  UNROLLED
  for (int axis = 0; axis < AXES; ++axis) {
    if (stays_in_tile(corner, 2 * axis)) graph->flows[pixel * AXES + axis] = *flow_slot(tile, corner, 2 * axis);
  }
}

// Relabels a pixel and pushes its excess downhill. True if anything changed.
INLINE bool move_node(LOCAL Tile* tile, Node* node, int corner) {
  Arc arcs[DIRECTIONS];
  uint beyond[DIRECTIONS];
  long excess = node->supply;
  uint lowest = FAR - 1;
  UNROLLED
  for (int direction = 0; direction < DIRECTIONS; ++direction) {
    const int flow = *flow_slot(tile, corner, direction);
    const Arc arc = {node->capacities[direction], direction % 2 == 0 ? flow : -flow};
    const uint height = tile->heights[neighbour_slot(corner, direction)];
    arcs[direction] = arc;
    beyond[direction] = arc.outflow != arc.capacity ? height : FAR;
    lowest = min(lowest, beyond[direction]);
    excess -= arc.outflow;
  }

  // A pixel on the rim cannot see all its neighbours.
  const bool rises = excess >= 0 && lowest >= node->height && !on_rim(corner);
  if (rises) tile->heights[own_slot(corner)] = node->height = lowest + 1;
  if (excess <= 0 || lowest >= node->height || node->height == FAR) return rises;

  uint left = excess > 0xffffffffu ? 0xffffffffu : (uint)excess;
  UNROLLED
  for (int direction = 0; direction < DIRECTIONS; ++direction) {
    if (beyond[direction] >= node->height) continue;
    const uint amount = min(left, residual(arcs[direction]));
    const int outflow = (int)((uint)arcs[direction].outflow + amount);
    *flow_slot(tile, corner, direction) = direction % 2 == 0 ? outflow : -outflow;
    left -= amount;
  }
  return true;
}

INLINE Visit discharge_tile(const Graph* graph, GLOBAL uint* heights, LOCAL Tile* tile, Block block, Votes* votes) {
  Node nodes[CORNERS];
  UNROLLED
  for (int corner = 0; corner < CORNERS; ++corner) nodes[corner] = load_node(graph, heights, tile, block, corner);
  global_barrier();

  Visit visit = {false, false, true, false};
  ROLLED
  for (int step = 0; step < DISCHARGE_STEPS && visit.cut_short; ++step) {
    bool moved = false;
    UNROLLED
    for (int move = 0; move < CORNERS; ++move) {
      if (barrier_before(move)) local_barrier();
      moved |= move_node(tile, &nodes[corner_of_move(move)], corner_of_move(move));
    }
    note_step(&visit, votes, moved);
  }

  if (visit.tile_changed) {
    UNROLLED
    for (int corner = 0; corner < CORNERS; ++corner) store_node(graph, heights, tile, block, corner);
  }
  return visit;
}
