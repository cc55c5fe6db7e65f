// Matchers want the second camera on the right. For any other rig, images are mirrored into that
// layout and disparities back out of it; each mirroring is its own inverse.

// The host's Side.
#define SIDE_RIGHT 0
#define SIDE_LEFT 1
#define SIDE_BELOW 2
#define SIDE_ABOVE 3

typedef struct {
  int x, y;
} Place;

// Where pixel (x, y) of an image of this size lies in its mirror image.
INLINE Place turned(int x, int y, Size size, int side) {
  const bool vertical = side >= SIDE_BELOW;
  Place place;
  place.x = side == SIDE_LEFT ? size.width - 1 - x : x;
  place.y = y;
  if (vertical) {
    place.x = side == SIDE_BELOW ? y : size.height - 1 - y;
    place.y = side == SIDE_BELOW ? x : size.width - 1 - x;
  }
  return place;
}
