// The global relabel: each pixel's distance, in the residual graph, to one that can still drain
// into the sink. The front advances through a tile in local memory, within one launch.
//
// The first launch of a search, the survey, reads the graph and leaves each pixel's exits: a bit
// for each direction with room, and one for excess. Later launches read only those.

#define HAS_EXCESS (1u << DIRECTIONS)

typedef struct {
  uint exits, height;
} Junction;

INLINE Junction survey_pixel(const Graph* graph, Spot spot) {
  long excess = terminal_at(graph, spot);
  uint exits = 0;
  UNROLLED
  for (int direction = 0; direction < DIRECTIONS; ++direction) {
    const Edge edge = edge_at(graph, spot, direction);
    excess -= outflow(edge, direction);
    exits |= residual(edge, direction) != 0 ? 1u << direction : 0;
  }
  const Junction junction = {exits | (excess > 0 ? HAS_EXCESS : 0), excess < 0 ? 0 : FAR};
  return junction;
}

INLINE void load_junctions(const Graph* graph, GLOBAL ushort* exits, bool survey,
                           Junction* junctions) {
  if (survey) {
    EACH_CORNER_SPARINGLY(corner) {
      MAKE_ROOM_AT_END(junctions);
      junctions[CORNERS - 1] = survey_pixel(graph, corner_spot(corner));
    }
  }
  UNROLLED
  for (int corner = 0; corner < CORNERS; ++corner) {
    const Spot spot = corner_spot(corner);
    const bool exists = has_pixel(graph, spot);
    if (survey && exists) exits[pixel_number(graph, spot)] = (ushort)junctions[corner].exits;
    if (!survey) {
      junctions[corner].exits = exists ? exits[pixel_number(graph, spot)] : 0;
      junctions[corner].height = exists ? *height_at(graph, spot) : FAR;
    }
  }
}

INLINE uint best_height(LOCAL Tile* tile, int item, Junction junction, int corner) {
  const uint exits = afresh(junction.exits, item);
  uint best = junction.height;
  UNROLLED
  for (int direction = 0; direction < DIRECTIONS; ++direction) {
    const uint length = (exits >> direction & 1) != 0 && stays_in_tile(corner, direction) ? 1 : FAR;
    best = min(best, tile->heights[neighbour_slot(item, corner, direction)] + length);
  }
  return best;
}

INLINE bool lower_colour(LOCAL Tile* tile, Junction* junctions, int step, int colour) {
  const int item = afresh(item_id(), step + colour);
  uint best[CORNERS_OF_A_COLOUR];
  bool lowered = false;
  EACH_CORNER(i)
    best[i] = best_height(tile, item, junctions[corner_of(colour, i)], corner_of(colour, i));
  EACH_CORNER(i) {
    const int corner = corner_of(colour, i);
    if (best[i] == junctions[corner].height) continue;
    tile->heights[own_slot(item, corner)] = junctions[corner].height = best[i];
    lowered = true;
  }
  return lowered;
}

INLINE Visit search_tile(const Graph* graph, GLOBAL ushort* exits, LOCAL Tile* tile, Votes* votes,
                         bool survey) {
  Junction junctions[CORNERS];
  load_junctions(graph, exits, survey, junctions);
  Visit visit = {false, survey, true, false};
  UNROLLED
  for (int corner = 0; corner < CORNERS; ++corner) {
    visit.block_changed |= survey && junctions[corner].height == 0;
    tile->heights[own_slot(item_id(), corner)] = junctions[corner].height;
  }
  local_barrier();

  ROLLED
  for (int step = 0; step < SEARCH_STEPS && visit.cut_short; ++step) {
    bool lowered = false;
#define LOWER(colour) lowered |= lower_colour(tile, junctions, step, colour)
    EACH_COLOUR_IN_TURN(LOWER);
    note_step(&visit, votes, lowered);
  }

  UNROLLED
  for (int corner = 0; corner < CORNERS; ++corner) {
    const Junction junction = junctions[corner];
    if ((survey || visit.block_changed) && has_pixel(graph, corner_spot(corner))) {
      *height_at(graph, corner_spot(corner)) = junction.height;
      visit.met_excess |= junction.exits >= HAS_EXCESS && junction.height < FAR;
    }
  }
  return visit;
}
