#include "cutout/canvas.h"

// Any value of `scribbles` but the two marks is no mark.
KERNEL(GROUP_SIZE)
fill_canvas(IMAGE(uint, canvas), Size size, int has_photo, IMAGE(const uchar, photo),
            int has_scribbles, IMAGE(const uchar, scribbles)) {
  const int x = column_id(), y = group_y();
  if (x >= size.width) return;
  uint colour = 0;
  if (has_photo) {
    for (int channel = 0; channel < 3; ++channel)
      colour |= (uint)ROW(photo, y)[3 * x + channel] << 8 * channel;
  } else {
    colour = ROW(canvas, y)[x];
  }
  const uint mark = has_scribbles ? ROW(scribbles, y)[x] : MARK_NONE;
  ROW(canvas, y)[x] = with_mark(colour, mark <= MARK_OBJECT ? mark : MARK_NONE);
}

typedef struct {
  int x, y;
} Point;

// Marks the pixels of `area` that lie within `radius` of the line from `from` to `to`. Its length
// and the radius are small enough for these products.
KERNEL(GROUP_SIZE)
paint_line(IMAGE(uint, canvas), Rect area, Point from, Point to, int radius, uint mark) {
  const int x = area.x + column_id(), y = area.y + group_y();
  if (column_id() >= area.width) return;
  const long line_x = to.x - from.x, line_y = to.y - from.y,
             length = line_x * line_x + line_y * line_y;
  const long along = (x - from.x) * line_x + (y - from.y) * line_y;
  const long across = (x - from.x) * line_y - (y - from.y) * line_x;
  const long end_x = x - (along <= 0 ? from.x : to.x), end_y = y - (along <= 0 ? from.y : to.y);
  const long reach = radius * radius;
  const bool is_near =
      along <= 0 || along >= length
          ? end_x * end_x + end_y * end_y <= reach
          : across <= 0x7fffffff && -across <= 0x7fffffff && across * across <= reach * length;
  if (is_near) ROW(canvas, y)[x] = with_mark(ROW(canvas, y)[x], mark);
}

// Each square of `factor` pixels gives its mean colour, and its mark if it has just one kind.
KERNEL(GROUP_SIZE)
reduce_canvas(IMAGE(const uint, canvas), Size size, int factor, IMAGE(uint, reduced)) {
  const int left = column_id() * factor, top = group_y() * factor;
  if (left >= size.width) return;
  const int right = min(left + factor, size.width), bottom = min(top + factor, size.height);
  const uint count = (right - left) * (bottom - top);
  uint red = count / 2, green = count / 2, blue = count / 2, marks = 0;
  for (int y = top; y < bottom; ++y) {
    SPARING_LOOP
    for (int x = left; x < right; ++x) {
      const uint pixel = ROW(canvas, y)[x];
      red += channel_of(pixel, 0);
      green += channel_of(pixel, 1);
      blue += channel_of(pixel, 2);
      marks |= pixel >> 24;
    }
  }
  ROW(reduced, group_y())
  [column_id()] = with_mark(red / count | green / count << 8 | blue / count << 16,
                            marks <= MARK_OBJECT ? marks : MARK_NONE);
}

// Gives each pixel the side of its square, unless a square next to that has the other.
KERNEL(GROUP_SIZE)
enlarge_sides(IMAGE(const uchar, reduced), Size reduced_size, int factor, IMAGE(uchar, sides),
              Size size) {
  if (column_id() >= size.width) return;
  const int column = column_id() / factor, row = group_y() / factor;
  int objects = 0;
  for (int y = row - 1; y <= row + 1; ++y) {
    for (int x = column - 1; x <= column + 1; ++x) {
      objects +=
          ROW(reduced, clamp(y, 0, reduced_size.height - 1))[clamp(x, 0, reduced_size.width - 1)] &
          1;
    }
  }
  ROW(sides, group_y())
  [column_id()] = objects == 0 ? SIDE_BACKGROUND : objects == 9 ? SIDE_OBJECT : SIDE_UNDECIDED;
}

// `sides` covers only `region`; beyond it, only a stroke is object.
KERNEL(GROUP_SIZE)
write_mask(IMAGE(const uint, canvas), Size size, IMAGE(const uchar, sides), Rect region,
           IMAGE(uchar, mask)) {
  const int x = column_id(), y = group_y();
  if (x >= size.width) return;
  ROW(mask, y)
  [x] = rect_contains(region, x, y)              ? ROW(sides, y - region.y)[x - region.x]
        : ROW(canvas, y)[x] >> 24 == MARK_OBJECT ? SIDE_OBJECT
                                                 : SIDE_BACKGROUND;
}
