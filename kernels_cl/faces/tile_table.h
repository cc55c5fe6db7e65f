// The integral image of one tile. Sums over a window do not depend on what lies outside it, so
// each tile starts from zero, and no level's integral is ever stored.
//
// Where windows stand two pixels apart, a row holds its even columns first and then its odd ones.
// So neighbouring windows always read neighbouring words. algorithms/faces/packed_cascade.cpp lays
// out the features to match.

#if TABLE_WORDS > 0
#define TABLE LOCAL
#define table_barrier local_barrier
#else  // A window too large for local memory.
#define TABLE GLOBAL
#define table_barrier global_barrier
#endif

typedef struct {
  int pitch;    // Odd, so that the rows start in different banks.
  int halved;   // 1 if windows stand two pixels apart, else 0.
  Size pixels;  // The table has one more entry each way. The width is a multiple of 4.
} Layout;

INLINE int column_of(Layout layout, int x) {
  return (x >> layout.halved) + (x & layout.halved) * (layout.pitch / 2 + 1);
}

// The sum over a rectangle of a window, from the table's entry at the window's corner.
INLINE uint sum_inside(TABLE const uint* corner, Layout layout, Rect rect) {
  TABLE const uint* top = corner + rect.y * layout.pitch;
  TABLE const uint* bottom = top + rect.height * layout.pitch;
  const int left = column_of(layout, rect.x);
  const int right = column_of(layout, rect.x + rect.width);
  return top[left] - top[right] - bottom[left] + bottom[right];
}

// Continues a row's running sum over the four pixels of `word`, the first of which is pixel x.
INLINE uint sum_word(TABLE uint* row, Layout layout, int x, uint word, bool squared, uint sum) {
  if (x >= layout.pixels.width) return sum;
  UNROLLED
  for (int i = 0; i < 4; ++i) {
    const uint pixel = (word >> (8 * i)) & 255;
    sum += squared ? pixel * pixel : pixel;
    row[(x >> layout.halved) + column_of(layout, i + 1)] = sum;
  }
  return sum;
}

// An item for each row. Row Y gets the running sums of the pixels' row Y - 1.
INLINE void sum_rows(TABLE uint* table, Layout layout, GLOBAL const uint4* pixels, int pitch,
                     bool squared) {
  for (int y = item_id(); y < layout.pixels.height; y += GROUP_SIZE) {
    TABLE uint* row = table + (y + 1) * layout.pitch;
    uint sum = 0;
    row[0] = 0;
    SPARING_LOOP
    for (int x = 0; x < layout.pixels.width; x += 16) {
      const uint4 words = pixels[(y * pitch + x) >> 4];
      sum = sum_word(row, layout, x, words.x, squared, sum);
      sum = sum_word(row, layout, x + 4, words.y, squared, sum);
      sum = sum_word(row, layout, x + 8, words.z, squared, sum);
      sum = sum_word(row, layout, x + 12, words.w, squared, sum);
    }
  }
}

// An item for each column turns the rows' sums into the integral.
INLINE void sum_columns(TABLE uint* table, Layout layout) {
  for (int x = item_id(); x <= layout.pixels.width; x += GROUP_SIZE) {
    TABLE uint* entry = table + column_of(layout, x);
    uint sum = 0;
    *entry = 0;
    int rows = layout.pixels.height;
    ROLLED
    for (; rows >= 4; rows -= 4) {
      uint values[4];  // Loaded together, since each store would hold up the next load.
      UNROLLED
      for (int i = 0; i < 4; ++i) values[i] = entry[(i + 1) * layout.pitch];
      UNROLLED
      for (int i = 0; i < 4; ++i) *(entry += layout.pitch) = sum += values[i];
    }
    ROLLED
    for (; rows > 0; --rows) {
      entry += layout.pitch;
      *entry = sum += *entry;
    }
  }
}

// An item for each diagonal makes the tilted integral from the rows' sums, as imaging/integral.cl
// does: first with a `slant` of -1, then with 1.
INLINE void sum_diagonals(TABLE const uint* rows, Layout layout, int slant, TABLE uint* tilted) {
  const Size size = layout.pixels;
  for (int diagonal = item_id(); diagonal <= size.width + size.height; diagonal += GROUP_SIZE) {
    const int top_x = slant < 0 ? diagonal : diagonal - size.height;
    uint sum = 0;
    ROLLED
    for (int y = 0; y <= size.height; ++y) {
      const int x = top_x + slant * y;
      const int end = clamp(slant < 0 ? x : x - 1, 0, size.width);
      if (y > 0) sum += rows[y * layout.pitch + column_of(layout, end)];
      if (x < 0 || x > size.width) continue;
      TABLE uint* entry = tilted + y * layout.pitch + column_of(layout, x);
      *entry = slant < 0 ? sum : *entry - sum;
    }
  }
}
