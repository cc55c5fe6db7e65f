// One tile of a graph cut as a single item holds it, and the search within it.

#define MARGIN (TILE_WIDTH + 1)  // Lets a pixel on the rim look at any neighbour.
#define HAS_EXCESS (1u << DIRECTIONS)

// Bounds of pixels, within the tile.
typedef struct {
  int left, top, right, bottom;  // Inclusive; empty if right is below left.
} Bounds;

INLINE Bounds no_bounds(void) {
  const Bounds none = {TILE_WIDTH, TILE_HEIGHT, -1, -1};
  return none;
}

INLINE bool is_empty(Bounds bounds) {
  return bounds.right < bounds.left;
}

INLINE void extend(Bounds* bounds, int x, int y) {
  bounds->left = min(bounds->left, x);
  bounds->top = min(bounds->top, y);
  bounds->right = max(bounds->right, x);
  bounds->bottom = max(bounds->bottom, y);
}

// The part of the tile that lies in the grid. The graph's origin is the tile's corner.
INLINE Bounds bounds_in_grid(const Graph* graph) {
  const Bounds bounds = {max(-graph->x, 0), max(-graph->y, 0),
                         min(graph->size.width - graph->x, TILE_WIDTH) - 1,
                         min(graph->size.height - graph->y, TILE_HEIGHT) - 1};
  return bounds;
}

#define EACH_PIXEL(bounds, x, y)                        \
  for (int y = (bounds).top; y <= (bounds).bottom; ++y) \
    for (int x = (bounds).left; x <= (bounds).right; ++x)

#define EACH_DIRECTION(direction) \
  UNROLLED                        \
  for (int direction = 0; direction < DIRECTIONS; ++direction)

INLINE int slot_at(int x, int y) {
  return y * TILE_WIDTH + x;
}

INLINE int slot_step(int direction) {
  return slot_at(step_x(direction), step_y(direction));
}

INLINE bool is_open(int x, int y, int direction) {
  return (uint)(x + step_x(direction)) < TILE_WIDTH && (uint)(y + step_y(direction)) < TILE_HEIGHT;
}

INLINE bool is_on_rim(int slot) {
  return (uint)(slot % TILE_WIDTH - 1) >= TILE_WIDTH - 2 ||
         (uint)(slot / TILE_WIDTH - 1) >= TILE_HEIGHT - 2;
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
