// Decides about whole connected parts of a cut. `parts` numbers them from 1, and each has a word in
// `tallies`. An item owns a pixel.

#include "cutout/canvas.h"

#define HAS_MARK 1u
#define MEETS_RIM 2u
#define MOST_DOUBT 56  // Odds of 33 to 1 against the object, as a capacity to the sink.

// A stalk that is too thin for the cut still has the object's colours.
KERNEL(GROUP_SIZE)
mask_plausible(IMAGE(const uchar, sides), Size size, IMAGE(const int, sink), IMAGE(uchar, mask)) {
  const int x = column_id(), y = group_y();
  if (x < size.width)
    ROW(mask, y)[x] = ROW(sides, y)[x] == SIDE_OBJECT || ROW(sink, y)[x] < MOST_DOUBT;
}

KERNEL(GROUP_SIZE)
mask_background(IMAGE(const uchar, sides), Size size, IMAGE(uchar, mask), GLOBAL uint* unnumbered) {
  const int x = column_id(), y = group_y();
  if (x < size.width) ROW(mask, y)[x] = ROW(sides, y)[x] == SIDE_BACKGROUND;
  if (x == 0 && y == 0) *unnumbered = 0;
}

// It also counts the pixels that are in no part.
KERNEL(GROUP_SIZE)
clear_tallies(IMAGE(const int, parts), Size size, GLOBAL uint* tallies, GLOBAL uint* unnumbered) {
  LOCAL_ARRAY uint count;
  if (item_id() == 0) count = 0;
  local_barrier();
  if (column_id() < size.width) {
    const int part = ROW(parts, group_y())[column_id()];
    tallies[part] = 0;
    if (part == 0) atomic_add(&count, 1u);
  }
  local_barrier();
  if (item_id() == 0 && count != 0) atomic_add(unnumbered, count);
}

KERNEL(GROUP_SIZE)
touch_parts(IMAGE(const int, parts), Size size, GLOBAL uint* tallies, IMAGE(const uint, canvas)) {
  const int x = column_id(), y = group_y();
  if (x >= size.width) return;
  const uint touches = (ROW(canvas, y)[x] >> 24 == MARK_OBJECT ? HAS_MARK : 0) |
                       (is_on_rim(size, x, y) ? MEETS_RIM : 0);
  GLOBAL uint* tally = tallies + ROW(parts, y)[x];
  if (touches != 0 && (touches & ~read_contended(tally)) != 0) atomic_or(tally, touches);
}

KERNEL(GROUP_SIZE)
drop_unmarked_parts(IMAGE(const int, parts), Size size, GLOBAL const uint* tallies, int only_at_rim,
                    IMAGE(uchar, sides)) {
  const int x = column_id(), y = group_y();
  if (x >= size.width) return;
  const uint touches = tallies[ROW(parts, y)[x]];
  if (touches == MEETS_RIM || (touches == 0 && !only_at_rim)) ROW(sides, y)[x] = SIDE_BACKGROUND;
}

INLINE uint largest_hole(GLOBAL const uint* object_area, int per_2500) {
  return *object_area * per_2500 / 2500;
}

// Tallies each part's area, until it is too large. One that the user left out is so at once.
KERNEL(GROUP_SIZE)
measure_holes(IMAGE(const int, parts), Size size, GLOBAL uint* tallies,
              GLOBAL const uint* object_area, int per_2500, IMAGE(const uint, canvas), Rect box) {
  const int x = column_id(), y = group_y();
  if (x >= size.width || ROW(parts, y)[x] == 0) return;
  GLOBAL uint* tally = tallies + ROW(parts, y)[x];
  if (read_contended(tally) > largest_hole(object_area, per_2500)) return;
  if (is_on_rim(size, x, y) || given_side(ROW(canvas, y)[x], box, x, y) == SIDE_BACKGROUND) {
    atomic_or(tally, 1u << 30);
  } else {
    atomic_add(tally, 1u);
  }
}

KERNEL(GROUP_SIZE)
fill_holes(IMAGE(const int, parts), Size size, GLOBAL const uint* tallies,
           GLOBAL const uint* object_area, int per_2500, IMAGE(uchar, sides)) {
  const int x = column_id(), y = group_y();
  if (x < size.width && tallies[ROW(parts, y)[x]] <= largest_hole(object_area, per_2500))
    ROW(sides, y)[x] = SIDE_OBJECT;
}
