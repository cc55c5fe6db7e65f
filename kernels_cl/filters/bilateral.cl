// The bilateral filter, over a disc. An item makes ITEM_ROWS pixels, one above another. It walks
// down each column of the disc, so that a pixel that it has loaded and converted serves them all.
// Arithmetic bounds it.
//
// A pixel of bytes is one word, whose distance from the centre picks its weight from a table. With
// a small disc, the group stages its pixels in a tile. Wider types compute each weight, which costs
// so much more than a load that they need no tile.
//
// Defines: GROUP_SIZE, GROUP_WIDTH, ITEM_ROWS, CHANNELS, BYTES (whether the elements are), and
// TILE_REACH, which is the greatest radius that the tile holds, or 0 for no tile.

#include "filters/source.h"

#define GROUP_ROWS (GROUP_SIZE / GROUP_WIDTH * ITEM_ROWS)
#define TILE_WIDTH (GROUP_WIDTH + 2 * TILE_REACH)
#define TABLE_SIZE (BYTES ? 255 * CHANNELS + 1 : 1)

typedef struct {
  float levels[CHANNELS];
  uint word;  // Of bytes.
} Pixel;

typedef struct {
  float levels[CHANNELS];
  float weight;
} Sum;

INLINE Pixel pixel_of_word(uint word) {
  Pixel pixel;
  pixel.word = word;
  UNROLLED
  for (int c = 0; c < CHANNELS; ++c) {
#ifdef NVIDIA_SM
    // NVIDIA's conversion of a byte runs at an eighth of the rate of these two.
    pixel.levels[c] = as_float(permute_bytes(word, 0x4b000000u, 0x7440u + c)) - 0x1p23f;
#else
    pixel.levels[c] = (float)(word >> (8 * c) & 255u);
#endif
  }
  return pixel;
}

// `column` is from bordered(), in pixels.
INLINE Pixel fetch_pixel(GLOBAL const uchar* image, uint pitch, Source source, int column, int y) {
  const int bytes = BYTES ? 1 : source.element == ELEMENT_F32 ? 4 : 2;
  const int row = bordered(y, source.height, source.rule);
  const uint first = (uint)max(row, 0) * pitch + (uint)(max(column, 0) * CHANNELS * bytes);
  Pixel pixel;
  pixel.word = 0;
  UNROLLED
  for (int c = 0; c < CHANNELS; ++c) {
    const uint inside = read_stored(image, first + c * bytes, bytes);
    const uint stored = (row | column) < 0 ? source.fill : inside;
    pixel.word |= stored << (8 * c);
    pixel.levels[c] = bytes == 4 ? as_float(stored) : (float)stored;
  }
  return pixel;
}

#if BYTES

INLINE void add_neighbour(Sum* sum, Pixel centre, Pixel other, float nearness,
                          LOCAL const float* table, float fall) {
#ifdef NVIDIA_SM
  const uint distance = add_byte_distances(0, centre.word, other.word);
#else
  float apart = 0.0f;
  UNROLLED
  for (int c = 0; c < CHANNELS; ++c) {
    const float difference = fabs(other.levels[c] - centre.levels[c]);
    apart = c == 0 ? difference : apart + difference;
  }
  const int distance = (int)apart;
#endif
  const float weight = nearness * table[distance];
  UNROLLED
  for (int c = 0; c < CHANNELS; ++c) sum->levels[c] = fma(weight, other.levels[c], sum->levels[c]);
  sum->weight += weight;
}

#else

// 2 to the power -x, for x from 0 to 50, to about 2e-7.
INLINE float halved(float x) {
  const float shifted = 0x1.8p23f - x;
  const float f = (0x1.8p23f - shifted) - x;
  float series = fma(1.3400432e-3f, f, 9.6760365e-3f);
  series = fma(fma(fma(fma(series, f, 5.5503272e-2f), f, 0.24022107f), f, 0.69314719f), f, 1.0f);
  return as_float(as_uint(series) + (as_uint(shifted) << 23));
}

// It sums differences from the centre, which keeps the digits that matter. A distance of d weighs
// 2 to the power -(fall d)^2.
INLINE void add_neighbour(Sum* sum, Pixel centre, Pixel other, float nearness,
                          LOCAL const float* table, float fall) {
  float distance = 0.0f;
  UNROLLED
  for (int c = 0; c < CHANNELS; ++c) distance += fabs(other.levels[c] - centre.levels[c]);
  const float scaled = distance * fall;
  if (!(scaled < 7.0f)) return;  // And so NaN and infinity count for nothing.
  const float weight = nearness * halved(scaled * scaled);
  UNROLLED
  for (int c = 0; c < CHANNELS; ++c)
    sum->levels[c] = fma(weight, other.levels[c] - centre.levels[c], sum->levels[c]);
  sum->weight += weight;
}

#endif

#if TILE_REACH
#define column_at(dx) ((down + radius) * TILE_WIDTH + across + radius + (dx))
#define pixel_at(column, dy) pixel_of_word(tile[(column) + (dy)*TILE_WIDTH])
#else
#define column_at(dx) bordered(x + (dx), source.width, source.rule)
#define pixel_at(column, dy) fetch_pixel(image, input_pitch, source, column, y + (dy))
#endif

// Column dx of the disc reaches reaches[radius + dx] rows each way. `nearness` has the weights of
// the disc's places, column after column. Bytes take `likeness`, and the other types `fall`.
KERNEL(GROUP_SIZE)
bilateral(ARRAY(const uchar, input), Source source, int radius, GLOBAL const int* reaches,
          GLOBAL const float* nearness, GLOBAL const float* likeness, float fall,
          ARRAY(uchar, output)) {
  LOCAL_ARRAY float table[TABLE_SIZE];
  GLOBAL const uchar* image = ARRAY_ROW(input, group_z(), 0);
  const int across = item_id() % GROUP_WIDTH;
  const int down = item_id() / GROUP_WIDTH * ITEM_ROWS;
  const int x = group_x() * GROUP_WIDTH + across;
  const int y = group_y() * GROUP_ROWS + down;
#if TILE_REACH
  LOCAL_ARRAY uint tile[(GROUP_ROWS + 2 * TILE_REACH) * TILE_WIDTH];
  const int staged = item_id() % TILE_WIDTH;
  if (staged < GROUP_WIDTH + 2 * radius && item_id() < GROUP_SIZE / TILE_WIDTH * TILE_WIDTH) {
    const int column = bordered(x - across - radius + staged, source.width, source.rule);
    SPARING_LOOP
    for (int row = item_id() / TILE_WIDTH; row < GROUP_ROWS + 2 * radius;
         row += hidden_count(GROUP_SIZE / TILE_WIDTH)) {
      tile[row * TILE_WIDTH + staged] =
          fetch_pixel(image, input_pitch, source, column, y - down - radius + row).word;
    }
  }
#endif
#if BYTES
  for (int i = item_id(); i < TABLE_SIZE; i += GROUP_SIZE) table[i] = likeness[i];
  local_barrier();
#endif
#ifdef LLVMPIPE
  // It also loads where no lane is active, and the index is then anything.
  uint places = 0;
  for (int i = 0; i <= 2 * radius; ++i) places += 2 * reaches[i] + 1;
#define in_disc(index) min((uint)(index), places - 1)
#else
#define in_disc(index) (index)
#endif
  if (x < source.width && y < source.height) {
    Pixel centres[ITEM_ROWS];
    Sum sums[ITEM_ROWS];
    UNROLLED
    for (int r = 0; r < ITEM_ROWS; ++r) {
      centres[r] = pixel_at(column_at(0), r);
      sums[r].weight = 0.0f;
      UNROLLED
      for (int c = 0; c < CHANNELS; ++c) sums[r].levels[c] = 0.0f;
    }

    int place = 0;
    ROLLED
    for (int dx = -radius; dx <= radius; dx += hidden_count(1)) {
      const int column = column_at(dx);
      const int reach = reaches[radius + dx];
      // A ring, which comes round once in each turn of the loop below.
      Pixel held[ITEM_ROWS];
      UNROLLED
      for (int r = 0; r < ITEM_ROWS - 1; ++r) held[r] = pixel_at(column, r - reach);
      ROLLED
      for (int dy = -reach; dy <= reach; dy += hidden_count(ITEM_ROWS)) {
        UNROLLED
        for (int k = 0; k < ITEM_ROWS; ++k) {
          if (k > 0 && dy + k > reach) break;
          held[(k + ITEM_ROWS - 1) % ITEM_ROWS] = pixel_at(column, dy + k + ITEM_ROWS - 1);
          const float near = nearness[in_disc(place + reach + dy + k)];
          UNROLLED
          for (int r = 0; r < ITEM_ROWS; ++r)
            add_neighbour(&sums[r], centres[r], held[(k + r) % ITEM_ROWS], near, table, fall);
        }
      }
      place += 2 * reach + 1;
    }

    const int element = BYTES                           ? ELEMENT_U8
                        : source.element == ELEMENT_F32 ? ELEMENT_F32
                                                        : ELEMENT_U16;
    const int bytes = bytes_of(element);
    UNROLLED
    for (int r = 0; r < ITEM_ROWS; ++r) {
      if (y + r >= source.height) break;
      // The centre itself weighs 1, unless it is not finite.
      const float share = divide_exactly(1.0f, fmax(sums[r].weight, 1.0f));
      UNROLLED
      for (int c = 0; c < CHANNELS; ++c) {
        const float mean = sums[r].levels[c] * share;
        write_stored(ARRAY_ROW(output, group_z(), y + r), (x * CHANNELS + c) * bytes, bytes,
                     stored_of(BYTES ? mean : centres[r].levels[c] + mean, element));
      }
    }
  }
}
