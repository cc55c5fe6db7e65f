// The least, the greatest and the median of a grey pixel's neighbours. An item makes one pixel.
//
// Defines: GROUP_SIZE.

typedef struct {
  int dx, dy;
} Offset;

// Pixels beyond the image count for nothing. With a `flip` of 255, this erodes.
KERNEL(GROUP_SIZE)
dilate_grey(IMAGE(const uchar, input), Size size, GLOBAL const Offset* element, int count, int flip,
            IMAGE(uchar, output)) {
  const int x = group_x() * GROUP_SIZE + item_id();
  if (x >= size.width) return;
  const Rect image = {0, 0, size.width, size.height};
  int greatest = 0;
  for (int i = 0; i < count; ++i) {
    const int u = x + element[i].dx;
    const int v = group_y() + element[i].dy;
    if (rect_contains(image, u, v)) greatest = max(greatest, ROW(input, v)[u] ^ flip);
  }
  ROW(output, group_y())[x] = (uchar)(greatest ^ flip);
}

#define WIDEST 9

// Finds the median a bit at a time: it is the greatest value that a majority reach.
KERNEL(GROUP_SIZE)
median_grey(IMAGE(const uchar, input), Size size, int side, IMAGE(uchar, output)) {
  LOCAL_ARRAY uchar rows[WIDEST][GROUP_SIZE + WIDEST - 1];
  const int left = group_x() * GROUP_SIZE;
  for (int row = 0; row < side; ++row) {
    GLOBAL const uchar* pixels = ROW(input, clamp(group_y() + row - side / 2, 0, size.height - 1));
    for (int i = item_id(); i < GROUP_SIZE + side - 1; i += GROUP_SIZE) {
      rows[row][i] = pixels[clamp(left + i - side / 2, 0, size.width - 1)];
    }
  }
  local_barrier();

  if (left + item_id() >= size.width) return;
  int median = 0;
  ROLLED
  for (int bit = 128; bit > 0; bit /= 2) {
    int reaching = 0;
    for (int row = 0; row < side; ++row) {
      for (int i = 0; i < side; ++i) reaching += rows[row][item_id() + i] >= median + bit;
    }
    if (2 * reaching > side * side) median += bit;
  }
  ROW(output, group_y())[left + item_id()] = (uchar)median;
}
