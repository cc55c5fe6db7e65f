// The caller's capacities, read where they lie, and the room that is left forward on each edge.
//
// An edge belongs to the pixel that it leaves forward along one of AXES: right, down, down-right,
// down-left. Direction 2a is forward along axis a, and 2a + 1 backward. A pixel's excess is not
// stored: it is its source less its sink less what flows out, in 64 bits, so no sum overflows and
// any rooms that fit the capacities are a valid place to start.

#define DIRECTIONS (2 * AXES)
#define FAR 0x40000000u  // The height of a pixel that cannot reach the sink.

INLINE bool is_forward(int direction) {
  return direction % 2 == 0;
}

INLINE int step_x(int direction) {
  const int forward = direction / 2 == 1 ? 0 : direction / 2 == 3 ? -1 : 1;
  return is_forward(direction) ? forward : -forward;
}

INLINE int step_y(int direction) {
  return direction / 2 == 0 ? 0 : is_forward(direction) ? 1 : -1;
}

typedef struct {
  GLOBAL const int* origin;
  uint pitch;
} Plane;

// Seen from the pixel (x, y). Functions take constant steps from it, which cost no arithmetic.
typedef struct {
  Size size;
  int x, y;
  GLOBAL uint* rooms;  // For each pixel, along each axis.
  GLOBAL uint* heights;
  Plane source, sink;
  Plane capacities[DIRECTIONS];
} Graph;

#define EDGE_PARAMETERS(name) IMAGE(const int, name##_forward), IMAGE(const int, name##_backward)
#define PLANE(name) \
  { name + name##_offset, name##_pitch }
#define EDGE_PLANES(name) PLANE(name##_forward), PLANE(name##_backward)

#if AXES == 2
#define AXIS_LIST(each) each(right), each(down)
#else
#define AXIS_LIST(each) each(right), each(down), each(down_right), each(down_left)
#endif

#define GRAPH_PARAMETERS                                                         \
  Size size, GLOBAL uint *rooms, GLOBAL uint *heights, IMAGE(const int, source), \
      IMAGE(const int, sink), AXIS_LIST(EDGE_PARAMETERS)
#define GRAPH_OF_PARAMETERS                                   \
  {                                                           \
    size, 0, 0, rooms, heights, PLANE(source), PLANE(sink), { \
      AXIS_LIST(EDGE_PLANES)                                  \
    }                                                         \
  }

INLINE void move_plane(Plane* plane, int x, int y) {
  plane->origin += (long)y * (int)plane->pitch + x;
}

// The new origin may lie outside the grid. Where registers are few the pointers stay put, since all
// items then share them.
INLINE void move_origin(Graph* graph, int x, int y) {
  graph->x += x;
  graph->y += y;
  if (!MANY_REGISTERS) return;
  graph->rooms += (y * graph->size.width + x) * AXES;
  graph->heights += y * graph->size.width + x;
  move_plane(&graph->source, x, y);
  move_plane(&graph->sink, x, y);
  UNROLLED
  for (int direction = 0; direction < DIRECTIONS; ++direction)
    move_plane(&graph->capacities[direction], x, y);
}

INLINE bool has_pixel(const Graph* graph, int x, int y) {
  return (uint)(graph->x + x) < (uint)graph->size.width &&
         (uint)(graph->y + y) < (uint)graph->size.height;
}

INLINE int pixel_number(const Graph* graph, int x, int y) {
  return (graph->y + y) * graph->size.width + graph->x + x;
}

INLINE int value_at(const Graph* graph, Plane plane, int x, int y) {
  if (!MANY_REGISTERS) return plane.origin[(graph->y + y) * plane.pitch + graph->x + x];
  return (plane.origin + y * (int)plane.pitch)[x];
}

INLINE GLOBAL uint* height_at(const Graph* graph, int x, int y) {
  if (!MANY_REGISTERS) return graph->heights + pixel_number(graph, x, y);
  return graph->heights + y * graph->size.width + x;
}

INLINE GLOBAL uint* room_at(const Graph* graph, int x, int y, int axis) {
  if (!MANY_REGISTERS) return graph->rooms + (pixel_number(graph, x, y) * AXES + axis);
  return graph->rooms + y * graph->size.width * AXES + (x * AXES + axis);
}

INLINE long terminal_at(const Graph* graph, int x, int y) {
  const bool exists = has_pixel(graph, x, y);
  return (long)(exists ? value_at(graph, graph->source, x, y) : 0) -
         (exists ? value_at(graph, graph->sink, x, y) : 0);
}

typedef struct {
  uint forward, both_ways;  // Capacities.
  uint room;
} Edge;

// All zero if either end lies outside the grid.
INLINE Edge edge_at(const Graph* graph, int x, int y, int direction) {
  const int far_x = x + step_x(direction), far_y = y + step_y(direction), axis = direction / 2;
  const int owner_x = is_forward(direction) ? x : far_x,
            owner_y = is_forward(direction) ? y : far_y;
  const bool exists = has_pixel(graph, x, y) && has_pixel(graph, far_x, far_y);
  Edge edge;
  edge.forward = exists ? value_at(graph, graph->capacities[2 * axis], owner_x, owner_y) : 0;
  edge.both_ways =
      edge.forward +
      (exists ? value_at(graph, graph->capacities[2 * axis + 1], owner_x, owner_y) : 0);
  edge.room = exists ? *room_at(graph, owner_x, owner_y, axis) : 0;
  return edge;
}

INLINE long outflow(Edge edge, int direction) {
  return is_forward(direction) ? (long)edge.forward - edge.room : (long)edge.room - edge.forward;
}

INLINE uint residual(Edge edge, int direction) {
  return is_forward(direction) ? edge.room : edge.both_ways - edge.room;
}
