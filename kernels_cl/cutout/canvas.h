// A canvas holds a photo and its scribbles, a word for each pixel: red, green, blue, mark.

enum { MARK_NONE, MARK_BACKGROUND, MARK_OBJECT };

// In a plane of sides, which is a cut's labels or a first guess at them.
#define SIDE_BACKGROUND 0
#define SIDE_UNDECIDED 128
#define SIDE_OBJECT 255

#define column_id() (group_x() * GROUP_SIZE + item_id())

INLINE int channel_of(uint pixel, int channel) {
  return pixel >> 8 * channel & 255;
}

INLINE uint with_mark(uint pixel, uint mark) {
  return (pixel & 0xffffffu) | mark << 24;
}

INLINE bool is_on_rim(Size size, int x, int y) {
  return x == 0 || y == 0 || x + 1 == size.width || y + 1 == size.height;
}

// What the user has settled: by a stroke, or else by leaving it out of the box.
INLINE int given_side(uint pixel, Rect box, int x, int y) {
  if (pixel >> 24 == MARK_OBJECT) return SIDE_OBJECT;
  return pixel >> 24 == MARK_BACKGROUND || !rect_contains(box, x, y) ? SIDE_BACKGROUND
                                                                     : SIDE_UNDECIDED;
}
