// A canvas has a word for each pixel: red, green, blue, and what the trimap says. Its planes have
// no padding. A group takes a square tile of it.

#define TILE_SIDE 16
#define TILE_PIXELS (TILE_SIDE * TILE_SIDE)
#define NOWHERE 0xffffffffu

enum { BACKGROUND, OBJECT, UNKNOWN };

// A place is x, with y in the upper half. A Pair has one in the background and one in the object.
typedef uint2 Pair;

INLINE uint place_at(int x, int y) {
  return (uint)y << 16 | x;
}

INLINE int x_of(uint place) {
  return place & 0xffff;
}

INLINE int y_of(uint place) {
  return place >> 16;
}

INLINE uint place_in_tile(uint corner) {
  return corner + place_at(item_id() % TILE_SIDE, item_id() / TILE_SIDE);
}

INLINE uint own_place(void) {
  return place_in_tile(place_at(group_x() * TILE_SIDE, group_y() * TILE_SIDE));
}

INLINE bool is_within(Size size, uint place) {
  return x_of(place) < size.width && y_of(place) < size.height;
}

INLINE uint number_of(Size size, uint place) {
  return y_of(place) * size.width + x_of(place);
}

// The nearest pixel stands for one beyond the edge.
INLINE uint number_near(Size size, uint place, int right, int down) {
  return clamp(y_of(place) + down, 0, size.height - 1) * size.width +
         clamp(x_of(place) + right, 0, size.width - 1);
}

INLINE uint squared_distance(uint from, uint to) {
  const int across = x_of(to) - x_of(from), down = y_of(to) - y_of(from);
  return to == NOWHERE ? NOWHERE : (uint)(across * across) + (uint)(down * down);
}

INLINE int channel_of(uint word, int channel) {
  return word >> 8 * channel & 255;
}

INLINE bool is_unknown(GLOBAL const uint* canvas, Size size, uint place) {
  return is_within(size, place) && canvas[number_of(size, place)] >> 24 == UNKNOWN;
}

// How well a colour is explained as a blend of two others.
typedef struct {
  float alpha;
  float misfit, contrast;  // Squared distances: from the blend, and between the two.
} Blend;

INLINE Blend blend_of(uint colour, uint background, uint object) {
  int along = 0, contrast = 0, away = 0;
  UNROLLED
  for (int c = 0; c < 3; ++c) {
    const int own = channel_of(colour, c) - channel_of(background, c);
    const int whole = channel_of(object, c) - channel_of(background, c);
    along += own * whole;
    contrast += whole * whole;
    away += own * own;
  }
  const float alpha = divide_exactly((float)clamp(along, 0, contrast + 1), (float)(contrast + 1));
  const float misfit = (float)away - alpha * ((float)(2 * along) - alpha * (float)contrast);
  const Blend blend = {alpha, misfit > 0.0f ? misfit : 0.0f, (float)contrast};
  return blend;
}
