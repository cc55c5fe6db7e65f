// The trees of a Haar or an LBP cascade, as algorithms/faces/packed_cascade.cpp lays them out.
//
// A node ends in one of two outcomes. An odd one is twice another node's number, plus 1; an even
// one is a leaf's value in fixed point, so a stage's sum is the same in any order. Places in the
// table are 16-bit offsets from the window's corner.

typedef struct {
  int first_root, trees;
  int threshold;
} Stage;

#if LBP

#define NODE_QUADS 4

// The three cells of a row, from the entries at their four edges summed from the table's top.
INLINE void cells_above(TABLE const uint* row, uint4 grid, int* cells) {
  const uint edges[4] = {row[grid.x & 0xffff], row[grid.x >> 16], row[grid.y & 0xffff],
                         row[grid.y >> 16]};
  UNROLLED
  for (int i = 0; i < 3; ++i) cells[i] = (int)(edges[i + 1] - edges[i]);
}

// The node holds its grid's four columns and four rows, its outcomes, and 256 bits that pick one.
INLINE int outcome_of(GLOBAL const uint4* node, TABLE const uint* corner, float contrast) {
  const uint4 grid = node[0];
  int a[3], b[3], c[3], d[3];
  cells_above(corner + (grid.z & 0xffff), grid, a);
  cells_above(corner + (grid.z >> 16), grid, b);
  cells_above(corner + (grid.w & 0xffff), grid, c);
  cells_above(corner + (grid.w >> 16), grid, d);
  const int centre = c[1] - b[1];
  const int clockwise[8] = {b[0] - a[0], b[1] - a[1], b[2] - a[2], c[2] - b[2],
                            d[2] - c[2], d[1] - c[1], d[0] - c[0], c[0] - b[0]};
  uint code = 0;
  UNROLLED
  for (int i = 0; i < 8; ++i) code += clockwise[i] >= centre ? 128u >> i : 0u;
  const uint bits = ((GLOBAL const uint*)(node + 2))[code / 32];
  const uint4 outcomes = node[1];
  return (int)((bits >> (code % 32)) & 1 ? outcomes.x : outcomes.y);
}

#else

#define NODE_QUADS 3

INLINE uint sum_of_two(TABLE const uint* corner, uint places) {
#if !MANY_REGISTERS && TABLE_WORDS > 0
  // In local memory both places fit 16 bits as bytes too, and Intel's GPUs add a half at no cost.
  TABLE const uchar* bytes = (TABLE const uchar*)corner;
  const ushort2 offsets = as_ushort2(places << 2);
  return *(TABLE const uint*)(bytes + offsets.x) + *(TABLE const uint*)(bytes + offsets.y);
#else
  return corner[places & 0xffff] + corner[places >> 16];
#endif
}

// Upright or tilted, a rectangle is two entries added and two taken away.
INLINE float rectangle_sum(TABLE const uint* corner, uint added, uint taken) {
  return (float)(int)(sum_of_two(corner, added) - sum_of_two(corner, taken));
}

// The node holds two rectangles; three weights and the threshold; a third rectangle and outcomes.
INLINE int outcome_of(GLOBAL const uint4* node, TABLE const uint* corner, float contrast) {
  const uint4 pair = node[0];
  const uint4 numbers = node[1];
  const uint4 rest = node[2];
  float value = as_float(numbers.x) * rectangle_sum(corner, pair.x, pair.y) +
                as_float(numbers.y) * rectangle_sum(corner, pair.z, pair.w);
  if (numbers.z != 0) value += as_float(numbers.z) * rectangle_sum(corner, rest.x, rest.y);
  return (int)(value * contrast < as_float(numbers.w) ? rest.z : rest.w);
}

#endif

// The sum of every `stride`th tree of the stage, from `first` on.
INLINE int sum_trees(GLOBAL const uint4* nodes, Stage stage, int first, int stride,
                     TABLE const uint* corner, float contrast) {
  int sum = 0;
  ROLLED
  for (int tree = first; tree < stage.trees; tree += stride) {
    int node = stage.first_root + tree, outcome;
    do {  // It ends, because the host has checked that no tree has a cycle.
      outcome = outcome_of(nodes + node * NODE_QUADS, corner, contrast);
      node = outcome >> 1;
    } while (outcome & 1);
    sum += outcome;
  }
  return sum;
}
