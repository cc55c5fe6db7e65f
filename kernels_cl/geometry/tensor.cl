// Crops, resizes and normalises images into planes of floats. An item makes ROWS pixels of one
// column, and each slice of the grid one crop. Memory bandwidth bounds it.
//
// Defines: GROUP_SIZE, COLUMNS (in a group), ROWS, CHANNELS, MOST_BOX_SIDE. Macros: ELEMENT,
// RESULT.

#include "geometry/blend.h"
#include "geometry/words.h"

typedef struct {
  float gains[4], offsets[4];
  float fill;
  int letterbox;
} Normalising;

// There are no boxes if `columns` is 0. With 5, each starts with the number of its image.
typedef struct {
  int columns, rows;
  int images;
} Boxes;

// The two pixels that a pixel of the result lies between, or -1 for one outside the image.
typedef struct {
  int before, after;
  float fraction;
} Between;

// Pixel `at` of `made` that are stretched over `length` pixels from `first`. The position is worked
// out in integers, so that one which lies on a pixel has no fraction.
INLINE Between between(int at, int made, int first, int length, int image_length) {
  const uint whole = 2 * made;
  const uint position = max((2 * (uint)at + 1) * length, (uint)made) - made;
  const int pixel = position / whole;
  const uint rest = pixel < length - 1 ? position - pixel * whole : 0;
  const int before = first + pixel, after = before + (rest != 0 ? 1 : 0);
  const bool is_made = (uint)at < (uint)made;
  const Between result = {is_made && (uint)before < (uint)image_length ? before : -1,
                          is_made && (uint)after < (uint)image_length ? after : -1,
                          is_made ? (float)rest * reciprocal((float)whole) : 0.0f};
  return result;
}

// The part of the result that a box of this shape fills.
INLINE Rect letterboxed(Rect box, Size size) {
  const uint by_width = (uint)box.height * size.width, by_height = (uint)box.width * size.height;
  const bool is_wide = by_height >= by_width;
  const uint side = is_wide ? box.width : box.height;
  const int shorter = max((int)((min(by_width, by_height) + side / 2) / side), 1);
  const int width = is_wide ? size.width : shorter, height = is_wide ? shorter : size.height;
  const Rect inner = {(size.width - width) / 2, (size.height - height) / 2, width, height};
  return inner;
}

INLINE bool is_usable(Rect box) {
  return (uint)box.width - 1 < MOST_BOX_SIDE && (uint)box.height - 1 < MOST_BOX_SIDE &&
         (uint)box.x + MOST_BOX_SIDE <= 2 * MOST_BOX_SIDE &&
         (uint)box.y + MOST_BOX_SIDE <= 2 * MOST_BOX_SIDE;
}

INLINE void sample_row(GLOBAL const Element* input, uint start, bool is_inside, Between columns,
                       float fill, float* levels) {
  GLOBAL const Element* left = input + (start + max(columns.before, 0) * CHANNELS);
  GLOBAL const Element* right = input + (start + max(columns.after, 0) * CHANNELS);
  UNROLLED
  for (int c = 0; c < CHANNELS; ++c) {
    const float before = (float)LOAD(ELEMENT, left[c]), after = (float)LOAD(ELEMENT, right[c]);
    levels[c] = blend(is_inside && columns.before >= 0 ? before : fill,
                      is_inside && columns.after >= 0 ? after : fill, columns.fraction);
  }
}

// A slice of `planes` has the rows of each channel in turn.
KERNEL(GROUP_SIZE)
make_tensor(ARRAY(const Element, input), Size input_size, ARRAY(const int, boxes), Boxes listed,
            Normalising normalising, Size size, ARRAY(STORED_TYPE(RESULT), planes)) {
  const int x = group_x() * COLUMNS + item_id() % COLUMNS;
  const int top = (group_y() * (GROUP_SIZE / COLUMNS) + item_id() / COLUMNS) * ROWS;
  if (x >= size.width || top >= size.height) return;

  int image = listed.images > 1 ? group_z() : 0;
  Rect box = {0, 0, input_size.width, input_size.height};
  if (listed.columns > 0) {
    GLOBAL const int* row = ROW(boxes, listed.rows > 1 ? group_z() : 0);
    if (listed.columns == 5) image = *row++;
    box.x = row[0], box.y = row[1], box.width = row[2], box.height = row[3];
  }
  if ((uint)image >= (uint)listed.images || !is_usable(box))
    image = 0, box.x = box.y = -1, box.width = box.height = 1;
  Rect inner = {0, 0, size.width, size.height};
  if (normalising.letterbox) inner = letterboxed(box, size);

  const Between columns = between(x - inner.x, inner.width, box.x, box.width, input_size.width);
  Between rows[ROWS];
  float levels[ROWS][CHANNELS];
  UNROLLED
  for (int i = 0; i < ROWS; ++i) {
    rows[i] = between(top + i - inner.y, inner.height, box.y, box.height, input_size.height);
    sample_row(input, ROW_START(input, image, max(rows[i].before, 0)), rows[i].before >= 0, columns,
               normalising.fill, levels[i]);
  }
  UNROLLED
  for (int i = 0; i < ROWS; ++i) {
    if (rows[i].fraction == 0.0f) continue;
    float below[CHANNELS];
    sample_row(input, ROW_START(input, image, max(rows[i].after, 0)), rows[i].after >= 0, columns,
               normalising.fill, below);
    UNROLLED
    for (int c = 0; c < CHANNELS; ++c)
      levels[i][c] = blend(levels[i][c], below[c], rows[i].fraction);
  }
  UNROLLED
  for (int i = 0; i < ROWS * CHANNELS; ++i) {
    const int y = top + i / CHANNELS, c = i % CHANNELS;
    // Blending the fill with itself would leave the bars uneven in their last bits.
    const float level = rect_contains(inner, x, y) ? levels[i / CHANNELS][c] : normalising.fill;
    const float value = level * normalising.gains[c] + normalising.offsets[c];
    if (y < size.height)
      planes[ROW_START(planes, group_z(), c * size.height + y) + x] = CONVERT(f32, RESULT, value);
  }
}
