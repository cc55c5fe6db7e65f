// An energy of costs, a table of pair costs and weights. Axis 0 is to the right, and 1 down.

#include "prelude/arrays.h"

typedef struct {
  GLOBAL const int* origin;
  uint pitch;
} Table;

typedef struct {
  Size size;
  Table costs, pairwise, right, down;
  uint slice_pitch;
  int weighted_axes;  // A bit for each.
} Energy;

#define TABLE(name) \
  { name + name##_offset, name##_pitch }
#define ENERGY_PARAMETERS                                                                  \
  Size size, ARRAY(const int, costs), IMAGE(const int, pairwise), IMAGE(const int, right), \
      IMAGE(const int, down), int weighted_axes
#define ENERGY_OF_PARAMETERS                                                           \
  {                                                                                    \
    size, TABLE(costs), TABLE(pairwise), TABLE(right), TABLE(down), costs_slice_pitch, \
        weighted_axes                                                                  \
  }

INLINE int entry_of(Table table, int x, int y) {
  return table.origin[y * table.pitch + x];
}

INLINE int cost_of(const Energy* energy, int x, int y, int label) {
  return energy->costs.origin[label * energy->slice_pitch + y * energy->costs.pitch + x];
}

INLINE int weight_of(const Energy* energy, int x, int y, int axis) {
  if ((energy->weighted_axes >> axis & 1) == 0) return 1;
  if (axis == 0) return entry_of(energy->right, x, y);
  return entry_of(energy->down, x, y);
}

// The pixel has label a, and the next along the axis has b.
INLINE int pair_cost(const Energy* energy, int x, int y, int axis, int a, int b) {
  return weight_of(energy, x, y, axis) * entry_of(energy->pairwise, b, a);
}
