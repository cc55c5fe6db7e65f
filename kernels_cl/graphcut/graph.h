// The caller's capacities, read where they lie, and the room that is left forward on each edge.
//
// An edge belongs to the pixel that it leaves forward along one of AXES: right and down, and then
// either behind, in a volume, or down-right and down-left. Direction 2a is forward along axis a,
// and 2a + 1 backward. A pixel's excess is not stored: it is its source less its sink less what
// flows out, in 64 bits, so no sum overflows and any rooms that fit the capacities are a valid
// place to start.

#include "prelude/arrays.h"

#define IS_VOLUME (AXES == 3)
#define DIRECTIONS (2 * AXES)
#define FAR 0x40000000u  // The height of a pixel that cannot reach the sink.

// A place, or the way to one. On a flat grid z is 0.
typedef struct {
  int x, y, z;
} Spot;

INLINE Spot spot_of(int x, int y, int z) {
  const Spot spot = {x, y, IS_VOLUME ? z : 0};
  return spot;
}

#define HERE spot_of(0, 0, 0)

INLINE bool is_forward(int direction) {
  return direction % 2 == 0;
}

INLINE Spot next_to(Spot spot, int direction) {
  const int axis = direction / 2, step = is_forward(direction) ? 1 : -1;
  if (IS_VOLUME ? axis == 2 : false) return spot_of(spot.x, spot.y, spot.z + step);
  return spot_of(spot.x + (axis == 1   ? 0
                           : axis == 3 ? -step
                                       : step),
                 spot.y + (axis == 0 ? 0 : step), spot.z);
}

typedef struct {
  GLOBAL const int* origin;
  uint pitch, slice_pitch;
} Plane;

// Seen from the pixel `at`. Functions take constant steps from it, which cost no arithmetic.
typedef struct {
  Spot size, at;
  GLOBAL uint* rooms;  // For each pixel, along each axis.
  GLOBAL uint* heights;
  Plane source, sink;
  Plane capacities[DIRECTIONS];
} Graph;

#if IS_VOLUME
#define GRID(type, name) ARRAY(type, name)
#define SLICE_PITCH(name) name##_slice_pitch
#else
#define GRID(type, name) IMAGE(type, name)
#define SLICE_PITCH(name) 0
#endif

#define EDGE_PARAMETERS(name) GRID(const int, name##_forward), GRID(const int, name##_backward)
#define PLANE(name) \
  { name + name##_offset, name##_pitch, SLICE_PITCH(name) }
#define EDGE_PLANES(name) PLANE(name##_forward), PLANE(name##_backward)

#if AXES == 2
#define AXIS_LIST(each) each(right), each(down)
#elif IS_VOLUME
#define AXIS_LIST(each) each(right), each(down), each(behind)
#else
#define AXIS_LIST(each) each(right), each(down), each(down_right), each(down_left)
#endif

#define GRAPH_PARAMETERS                                                                   \
  Size size, int depth, GLOBAL uint *rooms, GLOBAL uint *heights, GRID(const int, source), \
      GRID(const int, sink), AXIS_LIST(EDGE_PARAMETERS)
#define GRAPH_OF_PARAMETERS                                                                    \
  {                                                                                            \
    {size.width, size.height, depth}, {0, 0, 0}, rooms, heights, PLANE(source), PLANE(sink), { \
      AXIS_LIST(EDGE_PLANES)                                                                   \
    }                                                                                          \
  }

INLINE Spot spot_in_grid(const Graph* graph, Spot spot) {
  return spot_of(graph->at.x + spot.x, graph->at.y + spot.y, graph->at.z + spot.z);
}

INLINE int pixels_to(const Graph* graph, Spot spot) {
  return (spot.z * graph->size.y + spot.y) * graph->size.x + spot.x;
}

INLINE void move_plane(Plane* plane, Spot by) {
  plane->origin += (long)by.z * (int)plane->slice_pitch + (long)by.y * (int)plane->pitch + by.x;
}

// The new origin may lie outside the grid. Where registers are few the pointers stay put, since all
// items then share them.
INLINE void move_origin(Graph* graph, Spot to) {
  const Spot by = spot_of(to.x - graph->at.x, to.y - graph->at.y, to.z - graph->at.z);
  graph->at = to;
  if (!MANY_REGISTERS) return;
  graph->rooms += pixels_to(graph, by) * AXES;
  graph->heights += pixels_to(graph, by);
  move_plane(&graph->source, by);
  move_plane(&graph->sink, by);
  UNROLLED
  for (int direction = 0; direction < DIRECTIONS; ++direction)
    move_plane(&graph->capacities[direction], by);
}

INLINE bool has_pixel(const Graph* graph, Spot spot) {
  const Spot place = spot_in_grid(graph, spot);
  const bool has_slice = IS_VOLUME ? (uint)place.z < (uint)graph->size.z : true;
  return (uint)place.x < (uint)graph->size.x && (uint)place.y < (uint)graph->size.y && has_slice;
}

INLINE int pixel_number(const Graph* graph, Spot spot) {
  return pixels_to(graph, spot_in_grid(graph, spot));
}

INLINE int value_at(const Graph* graph, Plane plane, Spot spot) {
  const Spot place = spot_in_grid(graph, spot);
  if (!MANY_REGISTERS)
    return plane.origin[place.z * plane.slice_pitch + place.y * plane.pitch + place.x];
  return (plane.origin + spot.z * (int)plane.slice_pitch + spot.y * (int)plane.pitch)[spot.x];
}

INLINE GLOBAL uint* height_at(const Graph* graph, Spot spot) {
  if (!MANY_REGISTERS) return graph->heights + pixel_number(graph, spot);
  return graph->heights + pixels_to(graph, spot_of(0, spot.y, spot.z)) + spot.x;
}

INLINE GLOBAL uint* room_at(const Graph* graph, Spot spot, int axis) {
  if (!MANY_REGISTERS) return graph->rooms + (pixel_number(graph, spot) * AXES + axis);
  return graph->rooms + pixels_to(graph, spot_of(0, spot.y, spot.z)) * AXES +
         (spot.x * AXES + axis);
}

INLINE long terminal_at(const Graph* graph, Spot spot) {
  const bool exists = has_pixel(graph, spot);
  return (long)(exists ? value_at(graph, graph->source, spot) : 0) -
         (exists ? value_at(graph, graph->sink, spot) : 0);
}

typedef struct {
  uint forward, both_ways;  // Capacities.
  uint room;
} Edge;

// All zero if either end lies outside the grid.
INLINE Edge edge_at(const Graph* graph, Spot spot, int direction) {
  const Spot far = next_to(spot, direction), owner = is_forward(direction) ? spot : far;
  const int axis = direction / 2;
  const bool exists = has_pixel(graph, spot) && has_pixel(graph, far);
  Edge edge;
  edge.forward = exists ? value_at(graph, graph->capacities[2 * axis], owner) : 0;
  edge.both_ways =
      edge.forward + (exists ? value_at(graph, graph->capacities[2 * axis + 1], owner) : 0);
  edge.room = exists ? *room_at(graph, owner, axis) : 0;
  return edge;
}

INLINE long outflow(Edge edge, int direction) {
  return is_forward(direction) ? (long)edge.forward - edge.room : (long)edge.room - edge.forward;
}

INLINE uint residual(Edge edge, int direction) {
  return is_forward(direction) ? edge.room : edge.both_ways - edge.room;
}
