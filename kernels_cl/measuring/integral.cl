// Integral images, with the table written once and never read. The face detector does not call
// these: it integrates tile by tile in local memory.
//
// The image is cut into bands of rows. Two small launches find, for each band, the sum of each
// column above it. Then a group takes a band and an item four columns of it. The band's rows and
// those sums are 16 lines, which are scanned across together in local memory, after which each item
// adds down its columns in registers. The bandwidth of the stores bounds it.
//
// Defines: SQUARES.

#include "measuring/quads.h"

#define STACKED 24  // The bands that an item loads at once.
#define LINES 16
#define BAND_ROWS (LINES - 1)
#define ROWS_AT_ONCE (MANY_REGISTERS ? BAND_ROWS : 5)
// A line has an entry for each item, in segments of 16. An item scans one segment, and a 17th entry
// gets what lies before it. That also keeps the items in different banks.
#define SEGMENTS (GROUP_SIZE / 16)
#define SEGMENT_ENTRIES 17

// The sum along a row or down a column fits 32 bits, even of squares.
#if SQUARES
typedef ulong Entry;
#define GROUP_SIZE 128  // For the lines to fit in local memory.
#else
typedef uint Entry;
#define GROUP_SIZE 256
#endif

INLINE uint term_of(uint quad, int i) {
  const uint pixel = quad >> (8 * i) & 0xffu;
  return SQUARES ? pixel * pixel : pixel;
}

INLINE uint sum_of_terms(uint quad) {
  if (SQUARES) return term_of(quad, 0) + term_of(quad, 1) + term_of(quad, 2) + term_of(quad, 3);
  const uint pairs = (quad & 0x00ff00ffu) + (quad >> 8 & 0x00ff00ffu);
  return (pairs & 0xffffu) + (pairs >> 16);
}

// The table is one wider than the image.
INLINE int quads_across(Size size) {
  return size.width / 4 + 1;
}

INLINE uint first_quad_of(Size size, int band) {
  return (uint)(group_z() * DIVIDE_UP(size.height, BAND_ROWS) + band) * quads_across(size);
}

// Four columns of some rows from `top`. Beyond the image they may hold anything: no entry sums
// that.
INLINE void load_rows(GLOBAL const uchar* image, uint start, uint pitch, Size size, int x, int top,
                      uint* quads) {
  const int last = size.height - 1;
  if (x + 4 <= size.width && (start | pitch) % 4 == 0) {
    UNROLLED
    for (int i = 0; i < ROWS_AT_ONCE; ++i)
      quads[i] = *(GLOBAL const uint*)(image + (start + min(top + i, last) * pitch + x));
    return;
  }
  UNROLLED
  for (int i = 0; i < ROWS_AT_ONCE; ++i) quads[i] = 0;
  ROLLED
  for (int column = 0; column < min(size.width - x, 4); ++column) {
    UNROLLED
    for (int i = 0; i < ROWS_AT_ONCE; ++i)
      quads[i] |= (uint)image[start + min(top + i, last) * pitch + x + column] << (8 * column);
  }
}

KERNEL(GROUP_SIZE) sum_band_columns(ARRAY(const uchar, image), Size size, GLOBAL uint4* columns) {
  const int quad = group_x() * GROUP_SIZE + item_id();
  if (quad >= quads_across(size)) return;
  uint sums[4] = {0, 0, 0, 0};
  for (int first = 0; first < hidden_count(BAND_ROWS); first += ROWS_AT_ONCE) {
    uint quads[ROWS_AT_ONCE];
    load_rows(image, ROW_START(image, group_z(), 0), image_pitch, size, 4 * quad,
              group_y() * BAND_ROWS + first, quads);
    UNROLLED
    for (int row = 0; row < ROWS_AT_ONCE; ++row) {
      UNROLLED
      for (int i = 0; i < 4; ++i) sums[i] += term_of(quads[row], i);
    }
  }
  columns[first_quad_of(size, group_y()) + quad] = make_uint4(sums[0], sums[1], sums[2], sums[3]);
}

// Each band's sums become those of all the bands above it.
KERNEL(GROUP_SIZE) stack_band_columns(Size size, GLOBAL uint* columns) {
  const int x = group_x() * GROUP_SIZE + item_id(), across = 4 * quads_across(size);
  if (x >= across) return;
  const int bands = DIVIDE_UP(size.height, BAND_ROWS);
  GLOBAL uint* column = columns + (4 * first_quad_of(size, 0) + x);
  uint above = 0;
  for (int first = 0; first < bands; first += STACKED) {
    uint sums[STACKED];  // Loaded together, since each store would hold up the next load.
    UNROLLED
    for (int i = 0; i < STACKED; ++i) sums[i] = column[min(first + i, bands - 1) * across];
    UNROLLED
    for (int i = 0; i < STACKED; ++i) {
      if (first + i < bands) column[(first + i) * across] = above;
      above += sums[i];
    }
  }
}

// Turns each line's entries into the sums of those before them, of which each segment's last entry
// holds a part. `carried` is what the item's line summed to in earlier calls.
INLINE void scan_lines(LOCAL Entry* lines, LOCAL Entry* totals, Entry* carried) {
  LOCAL Entry* segment = lines + item_id() * SEGMENT_ENTRIES;
  local_barrier();
  Entry sum = 0;
  SPARING_LOOP
  for (int i = 0; i < hidden_count(16); ++i) {
    const Entry own = segment[i];
    segment[i] = sum;
    sum += own;
  }
  totals[item_id()] = sum;
  local_barrier();
  SPARING_LOOP
  for (int i = 0; i < hidden_count(SEGMENTS); ++i) {
    if (i == item_id() % SEGMENTS) segment[16] = *carried;
    *carried += totals[item_id() / SEGMENTS * SEGMENTS + i];
  }
  local_barrier();
}

// `count` may be less than 4.
INLINE void store_entries(GLOBAL Entry* table, uint first, int count, const Entry* entries) {
#if !SQUARES
  if (count >= 4 && first % 4 == 0) {
    *(GLOBAL uint4*)(table + first) = make_uint4(entries[0], entries[1], entries[2], entries[3]);
    return;
  }
#endif
  UNROLLED
  for (int i = 0; i < 4; ++i) {
    if (i < count) table[first + i] = entries[i];
  }
}

KERNEL(GROUP_SIZE)
integrate_bands(ARRAY(const uchar, image), Size size, GLOBAL const uint4* columns,
                ARRAY(Entry, table)) {
  LOCAL_ARRAY Entry lines[LINES * SEGMENTS * SEGMENT_ENTRIES];
  LOCAL_ARRAY Entry totals[GROUP_SIZE];
  const int line_entries = SEGMENTS * SEGMENT_ENTRIES, top = group_y() * BAND_ROWS;
  LOCAL Entry* own = lines + item_id() / 16 * SEGMENT_ENTRIES + item_id() % 16;
  LOCAL const Entry* before = lines + item_id() / 16 * SEGMENT_ENTRIES + 16;
  Entry carried = 0;
  for (int left = 0; left <= size.width; left += 4 * GROUP_SIZE) {
    const int x = left + 4 * item_id(), count = size.width + 1 - x;
    uint4 above = make_uint4(0, 0, 0, 0);
    if (count > 0) above = columns[first_quad_of(size, group_y()) + x / 4];
    for (int first = 0; first < hidden_count(BAND_ROWS); first += ROWS_AT_ONCE) {
      uint quads[ROWS_AT_ONCE];
      load_rows(image, ROW_START(image, group_z(), 0), image_pitch, size, x, top + first, quads);
      UNROLLED
      for (int row = 0; row < ROWS_AT_ONCE; ++row)
        own[(1 + first + row) * line_entries] = sum_of_terms(quads[row]);
    }
    Entry entries[4] = {0, above.x, (Entry)above.x + above.y, (Entry)above.x + above.y + above.z};
    own[0] = entries[3] + above.w;
    scan_lines(lines, totals, &carried);

    // The first line is the last row of the band above. The pixels are read again, from the cache,
    // and a row ahead, since each store would hold up the next load.
    uint quad = 0;
    ROLLED
    for (int line = 0; line <= (count > 0 ? min(size.height - top, BAND_ROWS) : -1); ++line) {
      const int next_row = min(top + line, size.height - 1);
      const uint next = load_quad(image, ROW_START(image, group_z(), next_row), x, size.width);
      Entry across = own[line * line_entries] + before[line * line_entries];
      UNROLLED
      for (int i = 0; i < 4; ++i) {
        entries[i] += across;
        across += term_of(quad, i);
      }
      if (line > 0 || top == 0)
        store_entries(table, ROW_START(table, group_z(), top + line) + x, count, entries);
      quad = next;
    }
  }
}

// A triangle is what lies left of its right side, less what lies left of its left side, and each
// is a sum of row sums along a diagonal. The first launch, with a `slant` of -1, writes the former;
// the second, with 1, takes the latter away.
KERNEL(GROUP_SIZE)
integrate_diagonals(ARRAY(const uint, sums), Size size, int slant, ARRAY(uint, table)) {
  const int diagonal = group_x() * GROUP_SIZE + item_id();
  if (diagonal >= size.width + size.height - 1) return;
  const int top_x = slant < 0 ? diagonal : diagonal - (size.height - 1);
  uint sum = 0;
  SPARING_LOOP
  for (int y = 0; y < size.height; ++y) {
    const int x = top_x + slant * y;
    const int end = clamp(slant < 0 ? x : x - 1, 0, size.width - 1);
    if (y > 0) sum += ARRAY_ROW(sums, group_z(), y)[end] - ARRAY_ROW(sums, group_z(), y - 1)[end];
    if (x < 0 || x >= size.width) continue;
    ARRAY_ROW(table, group_z(), y)[x] = slant < 0 ? sum : ARRAY_ROW(table, group_z(), y)[x] - sum;
  }
}
