// The 4-connected components of an image under any joining rule, in three launches. Include it
// after defining the types Sample and Rule, and
//   bool is_member(Sample, Rule)
//   bool joins(Sample, Sample, Rule)  for two adjacent members; symmetric
//
// A group first joins a tile in local memory, so that the global forest has one node for each
// piece of a component and few atomics reach global memory. Afterwards component_of() gives each
// member the index of its component's first pixel, where `areas` holds the component's area.
//
// Defines: GROUP_SIZE, TILE_WIDTH (a multiple of 32), TILE_HEIGHT.

#define FOREST LOCAL uint*
#define FOREST_PARENT(forest, node) (forest + node)
#define FOREST_READ(pointer) read_contended_local(pointer)
#define FOREST_NAME(function) local_##function
#include "labeling/union_find.h"

#define FOREST GLOBAL uint*
#define FOREST_PARENT(forest, node) (forest + node)
#define FOREST_READ(pointer) read_contended(pointer)
#define FOREST_NAME(function) global_##function
#include "labeling/union_find.h"

#define TILE_PIXELS (TILE_WIDTH * TILE_HEIGHT)
#define PIXELS_PER_ITEM (TILE_PIXELS / GROUP_SIZE)

typedef struct {
  GLOBAL const Sample* samples;
  uint pitch;
  Size size;
  Rule rule;
} Field;

INLINE bool member_at(Field field, int x, int y) {
  return x < field.size.width && y < field.size.height &&
         is_member(field.samples[(uint)y * field.pitch + x], field.rule);
}

// Whether (x, y) joins the pixel that lies dx to the left and dy above.
INLINE bool joins_back(Field field, int x, int y, int dx, int dy) {
  if (x < dx || y < dy || !member_at(field, x, y) || !member_at(field, x - dx, y - dy))
    return false;
  return joins(field.samples[(uint)y * field.pitch + x],
               field.samples[(uint)(y - dy) * field.pitch + x - dx], field.rule);
}

// Whether the link from (x, y) back by (dx, dy) closes a square of links, and so adds nothing.
INLINE bool closes_square(Field field, int x, int y, int dx, int dy) {
  return joins_back(field, x, y, dy, dx) && joins_back(field, x - dy, y - dx, dx, dy) &&
         joins_back(field, x - dx, y - dy, dy, dx);
}

INLINE uint component_of(GLOBAL const uint* parents, uint pixel) {
  return parents[parents[pixel]];
}

LANE_KERNEL(GROUP_SIZE)
join_within_tiles(IMAGE(const Sample, image), Size size, Rule rule, GLOBAL uint* parents,
                  GLOBAL uint* areas) {
  LANE_SCRATCH(scratch, GROUP_SIZE);
  LOCAL_ARRAY uint tile_parents[TILE_PIXELS];
  LOCAL_ARRAY uint tile_areas[TILE_PIXELS];
  const Field field = {ROW(image, 0), image_pitch, size, rule};
  const int across = item_id() % TILE_WIDTH;
  const int x = group_x() * TILE_WIDTH + across;
  const int top = group_y() * TILE_HEIGHT;

  // A ballot links each pixel straight to the start of its run, with no atomics.
  uint run_starts[PIXELS_PER_ITEM], run_lengths[PIXELS_PER_ITEM];
  UNROLLED
  for (int i = 0; i < PIXELS_PER_ITEM; ++i) {
    const int node = i * GROUP_SIZE + item_id();
    const int y = top + node / TILE_WIDTH;
    const uint starts = lane_ballot(scratch, lane_id() == 0 || !joins_back(field, x, y, 1, 0));
    const int behind = (int)clz(starts << (31 - lane_id()));
    const bool ends_run = lane_id() == LANE_COUNT - 1 || (starts >> lane_id() & 2) != 0;
    run_starts[i] = node - behind;
    run_lengths[i] = ends_run && member_at(field, x, y) ? behind + 1 : 0;
    tile_parents[node] = run_starts[i];
    tile_areas[node] = 0;
  }
  local_barrier();

  for (int node = item_id(); node < TILE_PIXELS; node += GROUP_SIZE) {
    const int y = top + node / TILE_WIDTH;
    if (lane_id() == 0 && across > 0 && joins_back(field, x, y, 1, 0)) {
      local_unite(tile_parents, node, node - 1);
    }
    if (y > top && joins_back(field, x, y, 0, 1) &&
        !(across > 0 && closes_square(field, x, y, 0, 1))) {
      local_unite(tile_parents, node, node - TILE_WIDTH);
    }
  }
  local_barrier();

  UNROLLED
  for (int i = 0; i < PIXELS_PER_ITEM; ++i) {
    if (run_lengths[i] == 0) continue;
    const uint root = local_find_root(tile_parents, run_starts[i]);
    atomic_min(&tile_parents[run_starts[i]], root);
    atomic_add(&tile_areas[root], run_lengths[i]);
  }
  local_barrier();

  UNROLLED
  for (int i = 0; i < PIXELS_PER_ITEM; ++i) {
    const int node = i * GROUP_SIZE + item_id();
    const int y = top + node / TILE_WIDTH;
    if (x >= size.width || y >= size.height) continue;
    const uint root = tile_parents[run_starts[i]];
    parents[y * size.width + x] =
        (top + root / TILE_WIDTH) * size.width + x - across + root % TILE_WIDTH;
    areas[y * size.width + x] = tile_areas[node];
  }
}

// An item takes one pixel of a tile's top row or left column.
KERNEL(TILE_WIDTH + TILE_HEIGHT)
join_across_tiles(IMAGE(const Sample, image), Size size, Rule rule, GLOBAL uint* parents) {
  const Field field = {ROW(image, 0), image_pitch, size, rule};
  const int dy = item_id() < TILE_WIDTH;
  const int dx = 1 - dy;
  const int along = item_id() - dx * TILE_WIDTH;
  const int x = group_x() * TILE_WIDTH + dy * along;
  const int y = group_y() * TILE_HEIGHT + dx * along;
  if (joins_back(field, x, y, dx, dy) && !(along > 0 && closes_square(field, x, y, dx, dy))) {
    global_unite(parents, y * size.width + x, (y - dy) * size.width + x - dx);
  }
}

// Links the root of each piece straight to its component's root, and adds its area there.
KERNEL(GROUP_SIZE)
gather_pieces(uint pixels, GLOBAL uint* parents, GLOBAL uint* areas) {
  const uint pixel = group_x() * GROUP_SIZE + item_id();
  if (pixel >= pixels) return;
  const uint area = read_contended(&areas[pixel]);
  if (area == 0) return;
  const uint root = global_find_root(parents, pixel);
  if (root == pixel) return;
  atomic_min(&parents[pixel], root);
  atomic_add(&areas[root], area);
}
