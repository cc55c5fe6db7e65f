// One tile of a graph cut as a single item holds it, and the search within it.

// Lets a pixel on the rim look at any neighbour.
#define MARGIN (IS_VOLUME ? TILE_WIDTH * TILE_HEIGHT : TILE_WIDTH + 1)
#define HAS_EXCESS (1u << DIRECTIONS)

// Bounds of pixels, within the tile.
typedef struct {
  Spot first, last;  // Empty if the last is left of the first.
} Bounds;

INLINE Bounds no_bounds(void) {
  const Bounds none = {{TILE_WIDTH, TILE_HEIGHT, TILE_DEPTH}, {-1, -1, -1}};
  return none;
}

INLINE bool is_empty(Bounds bounds) {
  return bounds.last.x < bounds.first.x;
}

INLINE void extend(Bounds* bounds, Spot spot) {
  const Spot first = bounds->first, last = bounds->last;
  bounds->first = spot_of(min(first.x, spot.x), min(first.y, spot.y), min(first.z, spot.z));
  bounds->last = spot_of(max(last.x, spot.x), max(last.y, spot.y), max(last.z, spot.z));
}

// The part of the tile that lies in the grid. The graph's origin is the tile's corner.
INLINE Bounds bounds_in_grid(const Graph* graph) {
  const Spot at = graph->at, size = graph->size;
  const Bounds bounds = {
      spot_of(max(-at.x, 0), max(-at.y, 0), max(-at.z, 0)),
      spot_of(min(size.x - at.x, TILE_WIDTH) - 1, min(size.y - at.y, TILE_HEIGHT) - 1,
              min(size.z - at.z, TILE_DEPTH) - 1)};
  return bounds;
}

#define EACH_PIXEL(bounds, spot)                                         \
  for (Spot spot = (bounds).first; spot.z <= (bounds).last.z; ++spot.z)  \
    for (spot.y = (bounds).first.y; spot.y <= (bounds).last.y; ++spot.y) \
      for (spot.x = (bounds).first.x; spot.x <= (bounds).last.x; ++spot.x)

#define EACH_DIRECTION(direction) \
  UNROLLED                        \
  for (int direction = 0; direction < DIRECTIONS; ++direction)

INLINE int slot_at(Spot spot) {
  return (spot.z * TILE_HEIGHT + spot.y) * TILE_WIDTH + spot.x;
}

INLINE int slot_step(int direction) {
  return slot_at(next_to(HERE, direction));
}

INLINE bool is_open(Spot spot, int direction) {
  return is_in_tile(next_to(spot, direction));
}

INLINE bool is_on_rim(int slot) {
  const Spot spot = spot_of_slot(slot);
  const bool is_outer_slice = IS_VOLUME ? spot.z == 0 || spot.z == TILE_DEPTH - 1 : false;
  return (uint)(spot.x - 1) >= TILE_WIDTH - 2 || (uint)(spot.y - 1) >= TILE_HEIGHT - 2 ||
         is_outer_slice;
}

// A queue that holds no pixel twice.
typedef struct {
  ushort slots[TILE_PIXELS];
  bool holds[TILE_PIXELS];
  uint head, tail;
} Line;

INLINE void clear_line(Line* line) {
  for (int slot = 0; slot < TILE_PIXELS; ++slot) line->holds[slot] = false;
  line->head = line->tail = 0;
}

INLINE void join(Line* line, int slot) {
  if (line->holds[slot]) return;
  line->holds[slot] = true;
  line->slots[line->tail++ % TILE_PIXELS] = (ushort)slot;
}

INLINE int take(Line* line) {
  const int slot = line->slots[line->head++ % TILE_PIXELS];
  line->holds[slot] = false;
  return slot;
}

// Heights, and a bit for each direction in which a pixel may take its height from a neighbour.
typedef struct {
  uint heights[MARGIN + TILE_PIXELS + MARGIN];
  ushort ways[MARGIN + TILE_PIXELS + MARGIN];
} Slope;

INLINE void clear_slope(Slope* slope) {
  for (int i = 0; i < MARGIN + TILE_PIXELS + MARGIN; ++i) {
    slope->heights[i] = FAR;
    slope->ways[i] = 0;
  }
}

// Lowers each height to one more than the lowest that it has a way to. One sweep without
// branches finds the pixels that can fall; from there the front spreads by the queue.
INLINE void settle(Slope* slope, Line* line) {
  uint* heights = slope->heights + MARGIN;
  const ushort* ways = slope->ways + MARGIN;
  uint lowered[TILE_PIXELS];
  for (int slot = 0; slot < TILE_PIXELS; ++slot) {
    uint best = heights[slot];
    EACH_DIRECTION(direction) {
      const uint length = (ways[slot] >> direction & 1) != 0 ? 1 : FAR;
      best = min(best, heights[slot + slot_step(direction)] + length);
    }
    lowered[slot] = best;
  }
  clear_line(line);
  for (int slot = 0; slot < TILE_PIXELS; ++slot) {
    if (lowered[slot] == heights[slot]) continue;
    heights[slot] = lowered[slot];
    join(line, slot);
  }
  while (line->head != line->tail) {  // It ends, because a pixel joins only as it falls.
    const int slot = take(line);
    const uint height = heights[slot] + 1;
    EACH_DIRECTION(direction) {
      const int behind = slot - slot_step(direction);
      if (((ways[behind] >> direction) & (heights[behind] > height)) == 0) continue;
      heights[behind] = height;
      join(line, behind);
    }
  }
}
