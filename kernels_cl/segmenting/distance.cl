// The exact Euclidean distance to the nearest zero.
//
// First each pixel gets its gap: the distance to the nearest zero of its own column. Its distance
// is then the least of dx^2 + gap^2 along its row. The best column never moves left as the pixel
// moves right. So it is found for every 256th pixel, then between those for every 16th, and then
// between those for the rest: some 40 trials a pixel at 1080p, whatever the mask. Instruction issue
// bounds that.

#include "imaging/bit_mask.h"
#include "measuring/quads.h"

#define GROUP_SIZE 128
// The gap in a column with no zero. Its square is above every real one, and leaves room for dx^2.
#define NO_GAP 46341
#define NO_SQUARE ((uint)NO_GAP * NO_GAP)

// The scratch has whole quads in each row.
INLINE int padded_width(Size size) {
  return (size.width + 3) & ~3;
}

INLINE uint first_word_of(Size size, int band) {
  return (uint)(group_z() * DIVIDE_UP(size.height, 32) + band) * padded_width(size);
}

INLINE uint first_gap_of(Size size, int y) {
  return (uint)(group_z() * size.height + y) * padded_width(size);
}

// Byte `i` of each of four words.
INLINE uint gather_bytes(const uint* words, int i) {
  uint gathered = 0;
  UNROLLED
  for (int word = 0; word < 4; ++word) gathered |= (words[word] >> (8 * i) & 0xffu) << (8 * word);
  return gathered;
}

// Bit i of a word says whether row i of its band of 32 is zero there. An item takes four columns.
KERNEL(GROUP_SIZE) pack_zero_columns(ARRAY(const uchar, mask), Size size, GLOBAL uint* zeros) {
  const int x = 4 * (group_x() * GROUP_SIZE + item_id()), top = 32 * group_y();
  if (x >= size.width) return;
  const int rows = min(size.height - top, 32);
  const uint start = ROW_START(mask, group_z(), top);
  const bool is_whole = x + 4 <= size.width && (start | mask_pitch) % 4 == 0;
  uint eighths[4] = {0, 0, 0, 0};
  UNROLLED
  for (int eighth = 0; eighth < 4; ++eighth) {
    uint quads[8];
    if (is_whole) {
      UNROLLED
      for (int i = 0; i < 8; ++i)
        quads[i] =
            *(GLOBAL const uint*)(mask + (start + min(8 * eighth + i, rows - 1) * mask_pitch + x));
    } else {
      UNROLLED
      for (int i = 0; i < 8; ++i)
        quads[i] =
            load_quad(mask, start + min(8 * eighth + i, rows - 1) * mask_pitch, x, size.width);
    }
    UNROLLED
    for (int i = 0; i < 8; ++i)
      eighths[eighth] |=
          (~(((quads[i] & 0x7f7f7f7fu) + 0x7f7f7f7fu) | quads[i]) & 0x80808080u) >> (7 - i);
  }
  const uint inside = 0xffffffffu >> (32 - rows);
  *(GLOBAL uint4*)(zeros + (first_word_of(size, group_y()) + x)) =
      make_uint4(gather_bytes(eighths, 0) & inside, gather_bytes(eighths, 1) & inside,
                 gather_bytes(eighths, 2) & inside, gather_bytes(eighths, 3) & inside);
}

// The row of the column's nearest zero in the bands before or after the group's, or one far away.
INLINE int zero_beyond(GLOBAL const uint* column, Size size, int step) {
  const int bands = DIVIDE_UP(size.height, 32);
  for (int first = group_y() + step; first >= 0 && first < bands; first += 4 * step) {
    uint words[4];  // Loaded together, since an empty column would wait for each in turn.
    UNROLLED
    for (int i = 0; i < 4; ++i)
      words[i] = column[clamp(first + i * step, 0, bands - 1) * padded_width(size)];
    UNROLLED
    for (int i = 0; i < 4; ++i) {
      if (words[i] != 0)
        return 32 * (first + i * step) +
               (step > 0 ? lowest_bit(words[i]) : 31 - (int)clz(words[i]));
    }
  }
  return step * 2 * NO_GAP;
}

// An item takes one column of a band.
KERNEL(GROUP_SIZE) measure_gaps(GLOBAL const uint* zeros, Size size, GLOBAL ushort* gaps) {
  const int x = group_x() * GROUP_SIZE + item_id(), top = 32 * group_y();
  if (x >= padded_width(size)) return;
  GLOBAL const uint* column = zeros + (first_word_of(size, 0) + x);
  uint ahead = column[group_y() * padded_width(size)];
  int above = zero_beyond(column, size, -1);
  const int below = zero_beyond(column, size, 1);
  uint at = first_gap_of(size, top) + x;
  for (int y = top; y < min(top + 32, size.height); ++y, ahead >>= 1, at += padded_width(size)) {
    if ((ahead & 1) != 0) above = y;
    const int down = ahead != 0 ? lowest_bit(ahead) : below - y;
    gaps[at] = (ushort)min(min(y - above, down), NO_GAP);
  }
}

INLINE uint square_from(GLOBAL const ushort* gaps, int x, int column) {
  const uint gap = gaps[column];
  return gap * gap + (uint)((x - column) * (x - column));
}

// The least square for pixel x, and its column, among every `step`th from `first` + `skipped` to
// `last`. None can be further away than the pixel's own gap.
INLINE uint2 nearest_among(GLOBAL const ushort* gaps, int x, int first, int last, int skipped,
                           int step) {
  const int reach = gaps[x], end = min(last, x + reach);
  uint2 best = make_uint2(0xffffffffu, x);
  for (int column = max(first, x - reach) + skipped; column <= end; column += step) {
    const uint square = square_from(gaps, x, column);
    if (square < best.x) best = make_uint2(square, column);
  }
  return best;
}

// Within a few units of the last place, by Newton's method from a guess at the exponent.
INLINE float inverse_root(float value) {
  float inverse = as_float(0x5f3759dfu - (as_uint(value) >> 1));
  UNROLLED
  for (int i = 0; i < 3; ++i) inverse *= 1.5f - 0.5f * value * inverse * inverse;
  return inverse;
}

// Correctly rounded, which a device's own root is not, or not beyond the 24 bits of a float. The
// estimate is so close that the low word of its remainder is enough. One more step leaves it within
// a unit, which integers settle.
INLINE float root_of(uint square) {
  const uint usable = max(square, 1u);
  const int shift = 23 - (31 - (int)clz(usable)) / 2;
  const float unit = as_float((uint)(127 - shift) << 23), inverse = inverse_root((float)usable);
  const uint scaled = usable << shift << shift;
  int digits = (int)((float)usable * inverse * as_float((uint)(127 + shift) << 23));
  digits += (int)rint((float)(int)(scaled - (uint)digits * (uint)digits) * (0.5f * inverse * unit));
  const int remainder = (int)(scaled - (uint)digits * (uint)digits);
  digits += remainder > digits ? 1 : remainder <= -digits ? -1 : 0;
  return square == 0 ? 0.0f : square >= NO_SQUARE ? as_float(0x7f800000u) : (float)digits * unit;
}

#define FINE 16
#define COARSE 256
#define STRETCH (FINE * GROUP_SIZE)
#define COARSE_PIXELS (STRETCH / COARSE + 1)
#define SHARERS (GROUP_SIZE / COARSE_PIXELS)  // The items that search for one of those.

// A group takes a stretch of a row, and reads the whole row's gaps through the cache.
KERNEL(GROUP_SIZE)
measure_distances(GLOBAL const ushort* all_gaps, Size size, ARRAY(float, distances)) {
  LOCAL_ARRAY uint2 found[GROUP_SIZE];
  LOCAL_ARRAY int coarse[COARSE_PIXELS];
  LOCAL_ARRAY int fine[GROUP_SIZE + 1];
  GLOBAL const ushort* gaps = all_gaps + first_gap_of(size, group_y());
  const int item = item_id(), left = group_x() * STRETCH, last = size.width - 1;

  // Of the pixels beyond the row's end, only the first is needed, and it stands at the end.
  const int coarse_x = left + item / SHARERS * COARSE;
  found[item] = nearest_among(gaps, min(coarse_x, last), 0, coarse_x - COARSE > last ? -1 : last,
                              item % SHARERS, SHARERS);
  local_barrier();
  if (item < COARSE_PIXELS) {
    uint2 best = found[item * SHARERS];
    for (int i = 1; i < SHARERS; ++i) {
      if (found[item * SHARERS + i].x < best.x) best = found[item * SHARERS + i];
    }
    coarse[item] = (int)best.y;
  }
  local_barrier();

  const int span = item / (COARSE / FINE), fine_x = left + item * FINE;
  int column = coarse[span];
  if (item % (COARSE / FINE) != 0) {
    column = fine_x >= last ? coarse[span + 1]
                            : (int)nearest_among(gaps, fine_x, column, coarse[span + 1], 0, 1).y;
  }
  fine[item] = column;
  if (item == 0) fine[GROUP_SIZE] = coarse[COARSE_PIXELS - 1];
  local_barrier();

  // An item takes four pixels, which share each gap that it loads.
  for (int x = left + 4 * item; x < min(left + STRETCH, size.width); x += 4 * GROUP_SIZE) {
    const uint2 own = *(GLOBAL const uint2*)(gaps + x);
    const int reach =
        (int)max(max(own.x & 0xffffu, own.x >> 16), max(own.y & 0xffffu, own.y >> 16));
    const int end = min(fine[(x - left) / FINE + 1], x + 3 + reach);
    uint least[4] = {NO_SQUARE, NO_SQUARE, NO_SQUARE, NO_SQUARE};
    for (int trial = max(fine[(x - left) / FINE], x - reach); trial <= end; ++trial) {
      const uint square = square_from(gaps, x, trial);
      UNROLLED
      for (int i = 0; i < 4; ++i)
        least[i] = min(least[i], square + (uint)(i * (2 * (x - trial) + i)));
    }
    float roots[4];
    UNROLLED
    for (int i = 0; i < 4; ++i) roots[i] = root_of(least[i]);
    const uint at = ROW_START(distances, group_z(), group_y()) + x;
    if (x + 4 <= size.width && at % 4 == 0) {
      *(GLOBAL float4*)(distances + at) = make_float4(roots[0], roots[1], roots[2], roots[3]);
      continue;
    }
    UNROLLED
    for (int i = 0; i < 4; ++i) {
      if (x + i < size.width) distances[at + i] = roots[i];
    }
  }
}
