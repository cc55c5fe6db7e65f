// Sixteenths of a pixel to pixels. An item makes one.
//
// Defines: GROUP_SIZE.

KERNEL(GROUP_SIZE)
to_pixels(IMAGE(const short, disparity), int width, int invalid, float unknown,
          IMAGE(float, pixels)) {
  const int x = group_x() * GROUP_SIZE + item_id();
  if (x >= width) return;
  const int value = ROW(disparity, group_y())[x];
  ROW(pixels, group_y())[x] = value == invalid ? unknown : (float)value * 0.0625f;
}
