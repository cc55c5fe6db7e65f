// The shape of each labelled region, and the tally of each channel within it.
//
// An item walks down a strip of one column, so that loads are coalesced. It gathers each run of one
// label in registers, and adds that to the label's record with atomics, which bound it. Every sum
// is an integer, so their order changes nothing.

#include "measuring/tally.h"

#define GROUP_SIZE 64
#define STRIP_ROWS 32

// A region's words start at 0. algorithms/segmenting/measure_operations.cpp reads them.
#define SHAPE_WORDS 18
#define SHAPE_AREA 0
#define SHAPE_BOX 1    // The complements of left and top, and then right and bottom.
#define SHAPE_STEPS 5  // The outline's pixels on straight, diagonal and mixed stretches.
#define SHAPE_SUMS 8   // Of x, y, xx, xy and yy, in two words each.

typedef struct {
  GLOBAL const uchar* bytes;
  uint start, pitch;
} Plane;

#define plane_of(name) \
  { name, name##_offset, name##_pitch }

// It is 0 beyond the image.
INLINE int label_at(Plane labels, Layout layout, int x, int y) {
  if ((uint)x >= (uint)layout.width || (uint)y >= (uint)layout.height) return 0;
  return rank_at(labels.bytes, labels.start + y * labels.pitch, layout, x, 0);
}

// The row after the last of the run that starts at y.
INLINE int end_of_run(Plane labels, Layout layout, int x, int y, int label) {
  const int end = min((group_y() + 1) * STRIP_ROWS, layout.height);
  for (++y; y < end && label_at(labels, layout, x, y) == label;) ++y;
  return y;
}

// Which of the five pixels about x have the label.
INLINE uint five_with_label(Plane labels, Layout layout, int x, int y, int label) {
  uint bits = 0;
  SPARINGLY_UNROLLED
  for (int i = 0; i < hidden_count(5); ++i)
    bits |= (uint)(label_at(labels, layout, x - 2 + i, y) == label) << i;
  return bits;
}

// What the centre of 5x5 such bits adds to the perimeter, as a 1 in the byte of its kind of step.
// It goes by how many of its neighbours are on the outline too, as scikit-image's does.
INLINE uint step_at_centre(uint window) {
  const uint outline = window & ~(window << 1 & window >> 1 & window << 5 & window >> 5);
  if ((outline >> 12 & 1) == 0) return 0;
  const int beside = (int)popcount(outline & 0x22880u),
            diagonal = (int)popcount(outline & 0x50140u);
  if (beside == 2 || beside == 3) return diagonal <= 2 ? 1u : 0u;
  if (beside <= 1 && diagonal == 2 + beside) return 1u << 8;
  return beside == 1 && (diagonal == 1 || diagonal == 2) ? 1u << 16 : 0u;
}

INLINE uint steps_of_run(Plane labels, Layout layout, int x, int top, int end, int label) {
  uint window = 0, steps = 0;
  for (int y = top - 2; y < end + 2; ++y) {
    window = window >> 5 | five_with_label(labels, layout, x, y, label) << 20;
    if (y >= top + 2) steps += step_at_centre(window);
  }
  return steps;
}

INLINE void add_run(GLOBAL uint* shape, uint x, uint top, uint rows, uint steps) {
  atomic_add(&shape[SHAPE_AREA], rows);
  raise_word(&shape[SHAPE_BOX], ~x);
  raise_word(&shape[SHAPE_BOX + 1], ~top);
  raise_word(&shape[SHAPE_BOX + 2], x);
  raise_word(&shape[SHAPE_BOX + 3], top + rows - 1);
  for (int kind = 0; steps != 0; ++kind, steps >>= 8)
    atomic_add(&shape[SHAPE_STEPS + kind], steps & 0xffu);

  const uint downs = rows * (rows - 1) / 2, squared_downs = downs * (2 * rows - 1) / 3;
  const uint ys = rows * top + downs;
  add_wide(&shape[SHAPE_SUMS], rows * x);
  add_wide(&shape[SHAPE_SUMS + 2], ys);
  add_long(&shape[SHAPE_SUMS + 4], (long)(rows * x) * x);
  add_long(&shape[SHAPE_SUMS + 6], (long)ys * x);
  add_long(&shape[SHAPE_SUMS + 8], (long)(ys + downs) * top + squared_downs);
}

#define own_column() (group_x() * GROUP_SIZE + item_id())
#define strip_end(layout) \
  (own_column() < (layout).width ? min((group_y() + 1) * STRIP_ROWS, (layout).height) : 0)

// Record i is of label i + 1. A label above `highest` is left out, should the image have changed.
KERNEL(GROUP_SIZE)
measure_shapes(ARRAY(const uchar, labels), Layout layout, int highest, GLOBAL uint* shapes) {
  const Plane plane = plane_of(labels);
  const int x = own_column();
  for (int y = group_y() * STRIP_ROWS, end = 0; y < strip_end(layout); y = end) {
    const int label = label_at(plane, layout, x, y);
    end = end_of_run(plane, layout, x, y, label);
    if (label <= 0 || label > highest) continue;
    add_run(shapes + (uint)(label - 1) * SHAPE_WORDS, x, y, end - y,
            steps_of_run(plane, layout, x, y, end, label));
  }
}

// The first launch finds the extremes, and the second, with `summing`, the sums. The grid has a
// slice for each channel.
KERNEL(GROUP_SIZE)
tally_regions(ARRAY(const uchar, labels), Layout label_layout, int highest,
              ARRAY(const uchar, image), Layout layout, int summing, GLOBAL uint* tallies) {
  const Plane plane = plane_of(labels);
  const int x = own_column(), channel = group_z();
  for (int top = group_y() * STRIP_ROWS, end = 0; top < strip_end(layout); top = end) {
    const int label = label_at(plane, label_layout, x, top);
    end = end_of_run(plane, label_layout, x, top, label);
    if (label <= 0 || label > highest) continue;
    GLOBAL uint* tally = tallies + ((uint)(label - 1) * layout.channels + channel) * TALLY_WORDS;
    if (summing) {
      const Range range = range_of(tally, layout);
      Sums sums = {0, 0, 0, 0};
      for (int y = top; y < end; ++y)
        add_to_sums(&sums, range, layout,
                    rank_at(image, ROW_START(image, 0, y), layout, x, channel));
      atomic_add(&tally[TALLY_COUNT], sums.count);
      add_long(&tally[TALLY_SUM], (long)sums.sum);
      add_long(&tally[TALLY_LOW_SQUARES], (long)sums.low_squares);
      if (sums.high_squares != 0) add_long(&tally[TALLY_HIGH_SQUARES], (long)sums.high_squares);
    } else {
      Extremes extremes = {0, 0};
      for (int y = top; y < end; ++y)
        widen_extremes(&extremes, layout,
                       rank_at(image, ROW_START(image, 0, y), layout, x, channel));
      raise_word(&tally[TALLY_HIGHEST], extremes.highest);
      raise_word(&tally[TALLY_LOWEST], extremes.lowest);
    }
  }
}
