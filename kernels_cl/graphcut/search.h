// The global relabel: each pixel's distance, in the residual graph, to one that can still drain
// into the sink. A tile settles completely in local memory, so the front crosses it in one launch.
//
// The first launch of a search, the survey, reads the graph and leaves each pixel's exits: a bit
// for each direction with room, and one for excess. Later launches read only those.

#define HAS_EXCESS (1u << DIRECTIONS)

typedef struct {
  uint exits, height;
} Junction;

INLINE Junction survey_pixel(const Graph* graph, int x, int y) {
  long excess = terminal_at(graph, x, y);
  uint exits = 0;
  UNROLLED
  for (int direction = 0; direction < DIRECTIONS; ++direction) {
    const Arc arc = arc_at(graph, x, y, direction);
    excess -= arc.outflow;
    exits |= residual(arc) != 0 ? 1u << direction : 0;
  }
  const Junction junction = {exits | (excess > 0 ? HAS_EXCESS : 0), excess < 0 ? 0 : FAR};
  return junction;
}

INLINE Junction load_junction(const Graph* graph, GLOBAL const uint* heights, GLOBAL ushort* exits, int x, int y, bool survey) {
  Junction junction = {0, FAR};
  if (!has_pixel(graph->size, x, y)) return junction;
  const uint pixel = index_of(graph->size, x, y);
  if (survey) {
    junction = survey_pixel(graph, x, y);
    exits[pixel] = (ushort)junction.exits;
  } else {
    junction.exits = exits[pixel];
    junction.height = heights[pixel];
  }
  return junction;
}

INLINE bool lower_junction(LOCAL Tile* tile, Junction* junction, int corner) {
  uint lowest = FAR;
  UNROLLED
  for (int direction = 0; direction < DIRECTIONS; ++direction) {
    const uint height = tile->heights[neighbour_slot(corner, direction)];
    if (junction->exits >> direction & 1) lowest = min(lowest, height);
  }
  if (lowest + 1 >= junction->height) return false;
  tile->heights[own_slot(corner)] = junction->height = lowest + 1;
  return true;
}

INLINE Visit search_tile(const Graph* graph, GLOBAL uint* heights, GLOBAL ushort* exits, LOCAL Tile* tile, Block block, Votes* votes, bool survey) {
  Junction junctions[CORNERS];
  Visit visit = {false, survey, true, false};
  UNROLLED
  for (int corner = 0; corner < CORNERS; ++corner) {
    Junction junction = load_junction(graph, heights, exits, block.x + corner % 2, block.y + corner / 2, survey);
    UNROLLED
    for (int direction = 0; direction < DIRECTIONS; ++direction) {
      if (!stays_in_tile(corner, direction)) junction.exits &= ~(1u << direction);
    }
    visit.block_changed |= survey && junction.height == 0;
    tile->heights[own_slot(corner)] = junction.height;
    junctions[corner] = junction;
  }
  local_barrier();

  ROLLED
  for (int step = 0; step < SEARCH_STEPS && visit.cut_short; ++step) {
    bool lowered = false;
    UNROLLED
    for (int move = 0; move < CORNERS; ++move) {
      if (barrier_before(move)) local_barrier();
      lowered |= lower_junction(tile, &junctions[corner_of_move(move)], corner_of_move(move));
    }
    note_step(&visit, votes, lowered);
  }

  UNROLLED
  for (int corner = 0; corner < CORNERS; ++corner) {
    const int x = block.x + corner % 2, y = block.y + corner / 2;
    const Junction junction = junctions[corner];
    if ((survey || visit.block_changed) && has_pixel(graph->size, x, y)) {
      heights[index_of(graph->size, x, y)] = junction.height;
      visit.met_excess |= junction.exits >= HAS_EXCESS && junction.height < FAR;
    }
  }
  return visit;
}
