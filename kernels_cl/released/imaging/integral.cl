// Integral images. A group sums along one row; then an item sums down each column, or along each
// diagonal for the tilted table. The detector does not call these: it integrates tile by tile.
//
// Defines: GROUP_SIZE.

#include "imaging/group_sum.h"

#define RUN 8  // The pixels in a row that an item takes at a time.

// Row Y of a table gets the running sums of the image's row Y - 1, which fit 32 bits even as
// squares. An entry is `words` wide: 1 for sums, 2 for squares.
LANE_KERNEL(GROUP_SIZE)
integrate_rows(IMAGE(const uchar, image), int width, int words, IMAGE(uint, table)) {
  LOCAL_ARRAY uint scratch[GROUP_SIZE];
  LOCAL_ARRAY uint carried;
  GLOBAL const uchar* pixels = ROW(image, max(group_y() - 1, 0));
  GLOBAL uint* entries = ROW(table, group_y());
  const int usable = group_y() == 0 ? 0 : width;
  uint before = 0;
  for (int start = 0; start <= width; start += GROUP_SIZE * RUN) {
    const int first = start + item_id() * RUN;
    uint values[RUN];
    uint own = 0;
    UNROLLED
    for (int i = 0; i < RUN; ++i) {
      const uint pixel = first + i < usable ? pixels[first + i] : 0;
      values[i] = words == 2 ? pixel * pixel : pixel;
      own += values[i];
    }
    uint sum = before + group_running_sum(scratch, GROUP_SIZE, own) - own;
    UNROLLED
    for (int i = 0; i < RUN; ++i) {
      if (first + i <= width) entries[(first + i) * words] = sum;
      sum += values[i];
    }
    if (item_id() == GROUP_SIZE - 1) carried = sum;
    local_barrier();
    before = carried;
  }
}

KERNEL(GROUP_SIZE) integrate_columns(Size size, int words, IMAGE(uint, table)) {
  const int x = group_x() * GROUP_SIZE + item_id();
  if (x >= size.width) return;
  uint low = 0;
  uint high = 0;
  for (int top = 0; top < size.height; top += RUN) {
    uint values[RUN];  // Loaded together, since each store would hold up the next load.
    UNROLLED
    for (int i = 0; i < RUN; ++i) values[i] = ROW(table, min(top + i, size.height - 1))[x * words];
    UNROLLED
    for (int i = 0; i < RUN; ++i) {
      if (top + i >= size.height) continue;
      low += values[i];
      high += low < values[i] ? 1 : 0;
      ROW(table, top + i)[x * words] = low;
      if (words == 2) ROW(table, top + i)[2 * x + 1] = high;
    }
  }
}

// A triangle is what lies left of its right side, less what lies left of its left side, and each
// is a sum of row sums along a diagonal. The first launch, with a `slant` of -1, writes the former;
// the second, with 1, takes the latter away.
KERNEL(GROUP_SIZE)
integrate_diagonals(IMAGE(const uint, sums), Size size, int slant, IMAGE(uint, table)) {
  const int diagonal = group_x() * GROUP_SIZE + item_id();
  if (diagonal >= size.width + size.height - 1) return;
  const int top_x = slant < 0 ? diagonal : diagonal - (size.height - 1);
  uint sum = 0;
  SPARING_LOOP
  for (int y = 0; y < size.height; ++y) {
    const int x = top_x + slant * y;
    const int end = clamp(slant < 0 ? x : x - 1, 0, size.width - 1);
    if (y > 0) sum += ROW(sums, y)[end] - ROW(sums, y - 1)[end];
    if (x < 0 || x >= size.width) continue;
    ROW(table, y)[x] = slant < 0 ? sum : ROW(table, y)[x] - sum;
  }
}
