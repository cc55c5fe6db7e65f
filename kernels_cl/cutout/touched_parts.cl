// Drops each part of the object that no stroke touches. `parts` numbers them from 1.

#include "cutout/canvas.h"

KERNEL(GROUP_SIZE) forget_parts(IMAGE(const int, parts), Size size, GLOBAL uchar* touched) {
  if (column_id() < size.width) touched[ROW(parts, group_y())[column_id()]] = SIDE_BACKGROUND;
}

KERNEL(GROUP_SIZE)
touch_parts(IMAGE(const int, parts), Size size, GLOBAL uchar* touched, IMAGE(const uint, canvas)) {
  const int x = column_id(), y = group_y();
  if (x < size.width && ROW(canvas, y)[x] >> 24 == MARK_OBJECT)
    touched[ROW(parts, y)[x]] = SIDE_OBJECT;
}

KERNEL(GROUP_SIZE)
keep_touched_parts(IMAGE(const int, parts), Size size, GLOBAL const uchar* touched,
                   IMAGE(uchar, sides)) {
  const int x = column_id(), y = group_y();
  if (x < size.width) ROW(sides, y)[x] = touched[ROW(parts, y)[x]];
}
