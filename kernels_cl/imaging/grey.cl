// Colour to grey. An item makes one pixel.
//
// Defines: GROUP_SIZE.

// `red` is the place of that channel in a pixel: 0 or 2.
KERNEL(GROUP_SIZE)
colour_to_grey(IMAGE(const uchar, colour), int width, int red, IMAGE(uchar, grey)) {
  const int x = group_x() * GROUP_SIZE + item_id();
  if (x >= width) return;
  GLOBAL const uchar* pixel = ROW(colour, group_y()) + 3 * x;
  const int weighted = 9798 * pixel[red] + 19235 * pixel[1] + 3735 * pixel[2 - red];
  ROW(grey, group_y())[x] = (uchar)((weighted + 16384) >> 15);
}
