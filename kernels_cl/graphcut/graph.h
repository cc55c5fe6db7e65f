// The caller's capacities, read where they lie, and the flow that the solver keeps for each edge.
//
// An edge belongs to the pixel that it leaves forward along one of AXES: right, down, down-right,
// down-left. Direction 2a is forward along axis a, and 2a + 1 backward. A pixel's excess is not
// stored: it is its source less its sink less what flows out, in 64 bits, so no sum overflows and
// any flows within the capacities are a valid place to start.

#define DIRECTIONS (2 * AXES)
#define FAR 0x40000000u  // The height of a pixel that cannot reach the sink.

INLINE int step_x(int direction) {
  const int forward = direction / 2 == 1 ? 0 : direction / 2 == 3 ? -1 : 1;
  return direction % 2 == 0 ? forward : -forward;
}

INLINE int step_y(int direction) {
  return direction / 2 == 0 ? 0 : direction % 2 == 0 ? 1 : -1;
}

typedef struct {
  GLOBAL const int* first;
  uint pitch;
} Plane;

typedef struct {
  Size size;
  GLOBAL int* flows;  // For each pixel, along each axis.
  Plane source, sink;
  Plane capacities[DIRECTIONS];
} Graph;

#define EDGE_PARAMETERS(name) IMAGE(const int, name##_forward), IMAGE(const int, name##_backward)
#define PLANE(name) {name + name##_offset, name##_pitch}
#define EDGE_PLANES(name) PLANE(name##_forward), PLANE(name##_backward)

#if AXES == 2
#define AXIS_LIST(each) each(right), each(down)
#else
#define AXIS_LIST(each) each(right), each(down), each(down_right), each(down_left)
#endif

#define GRAPH_PARAMETERS \
  Size size, GLOBAL int *flows, IMAGE(const int, source), IMAGE(const int, sink), AXIS_LIST(EDGE_PARAMETERS)
#define GRAPH_OF_PARAMETERS {size, flows, PLANE(source), PLANE(sink), {AXIS_LIST(EDGE_PLANES)}}

INLINE bool has_pixel(Size size, int x, int y) {
  return (uint)x < (uint)size.width && (uint)y < (uint)size.height;
}

INLINE uint index_of(Size size, int x, int y) {
  return (uint)y * size.width + x;
}

INLINE int value_at(Plane plane, int x, int y) {
  return plane.first[(uint)y * plane.pitch + x];
}

// An edge as one of its two pixels sees it.
typedef struct {
  int capacity, outflow;
} Arc;

INLINE uint residual(Arc arc) {
  return (uint)arc.capacity - (uint)arc.outflow;
}

// All zero if either end lies outside the grid.
INLINE Arc arc_at(const Graph* graph, int x, int y, int direction) {
  Arc arc = {0, 0};
  const int far_x = x + step_x(direction), far_y = y + step_y(direction);
  if (has_pixel(graph->size, x, y) && has_pixel(graph->size, far_x, far_y)) {
    const bool forward = direction % 2 == 0;
    const int owner_x = forward ? x : far_x, owner_y = forward ? y : far_y;
    const int flow = graph->flows[index_of(graph->size, owner_x, owner_y) * AXES + direction / 2];
    arc.capacity = value_at(graph->capacities[direction], owner_x, owner_y);
    arc.outflow = forward ? flow : -flow;
  }
  return arc;
}

INLINE long terminal_at(const Graph* graph, int x, int y) {
  if (!has_pixel(graph->size, x, y)) return 0;
  return (long)value_at(graph->source, x, y) - value_at(graph->sink, x, y);
}
