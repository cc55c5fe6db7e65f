// Histograms: one for each channel of each tile of each image, in that order from the innermost.
//
// A group takes some rows of one tile and channel. It counts them in local memory and adds its
// counts to the histogram; bins too many for that go straight to global memory. Local atomics bound
// it. A tile that reaches beyond the image finds the image mirrored there.

#include "imaging/border.h"
#include "measuring/tally.h"

#define GROUP_SIZE 256
#define COPIES 4  // Of a histogram of bytes, so that neighbours of one level seldom meet in a word.
#define MOST_LOCAL_BINS 4096

typedef struct {
  int tile_width, tile_height, tiles_across, tiles_down;
  int part_rows;  // A group's share of a tile.
} Tiling;

typedef struct {
  int channel, left, right, top, rows;
  uint histogram;
} Part;

INLINE Part own_part(Layout layout, Tiling tiling) {
  const int tile = group_x() / layout.channels, channel = group_x() % layout.channels;
  const int left = tile % tiling.tiles_across * tiling.tile_width;
  const int skipped = group_y() * tiling.part_rows;
  const Part part = {channel,
                     left,
                     left + tiling.tile_width,
                     tile / tiling.tiles_across * tiling.tile_height + skipped,
                     min(tiling.part_rows, tiling.tile_height - skipped),
                     (uint)(group_z() * groups_across() + group_x())};
  return part;
}

INLINE void count_quad(LOCAL uint* own_copy, uint quad) {
  UNROLLED
  for (int i = 0; i < 4; ++i) atomic_add(&own_copy[(quad >> (8 * i) & 0xffu) * COPIES], 1u);
}

// A bin for each level. An item takes 16 pixels at a time, from a multiple of 16.
KERNEL(GROUP_SIZE)
count_bytes(ARRAY(const uchar, image), Layout layout, Tiling tiling, GLOBAL uint* histograms) {
  LOCAL_ARRAY uint counts[256 * COPIES];
  for (int i = item_id(); i < 256 * COPIES; i += GROUP_SIZE) counts[i] = 0;
  local_barrier();

  LOCAL uint* own_copy = counts + item_id() % COPIES;
  const Part part = own_part(layout, tiling);
  const int first = part.left / 16, across = DIVIDE_UP(part.right, 16) - first;
  const int whole_until = layout.channels == 1 ? min(part.right, layout.width) : 0;
  for (int i = item_id(); i < across * part.rows; i += GROUP_SIZE) {
    const int down = (int)((uint)i / (uint)across), x = (first + i - down * across) * 16;
    const uint row = ROW_START(image, group_z(), mirrored(part.top + down, layout.height));
    if (x >= part.left && x + 16 <= whole_until && row % 16 == 0) {
      const uint4 quads = *(GLOBAL const uint4*)(image + (row + x));
      count_quad(own_copy, quads.x);
      count_quad(own_copy, quads.y);
      count_quad(own_copy, quads.z);
      count_quad(own_copy, quads.w);
      continue;
    }
    ROLLED
    for (int at = max(x, part.left); at < min(x + 16, part.right); ++at) {
      const uint level = image[row + mirrored(at, layout.width) * layout.channels + part.channel];
      atomic_add(&own_copy[level * COPIES], 1u);
    }
  }
  local_barrier();

  uint count = 0;
  // Each item starts at another copy, to stay in another bank.
  for (int i = 0; i < COPIES; ++i)
    count += counts[item_id() * COPIES + (i + item_id() * COPIES / 32) % COPIES];
  if (count > 0) atomic_add(&histograms[part.histogram * 256 + item_id()], count);
}

#define BY_VALUE 0  // Bin 0 is `first`.
#define BY_EDGES 1  // A table has the least ranks of `first` bins, then the greatest of the last.
#define BY_RANGE 2  // The table has a tally for each histogram, whose range the bins divide.

typedef struct {
  int count, rule, first;
  float low, per_unit;  // To guess the bin among edges.
} Bins;

INLINE int bin_among_edges(GLOBAL const uint* table, Bins bins, Layout layout, int rank) {
  GLOBAL const int* edges = (GLOBAL const int*)table;
  const int count = bins.first;
  if (rank < edges[0] || rank > edges[count]) return -1;
  const float value = holds_floats(layout) ? float_of_rank(rank) : (float)rank;
  const int guess = (int)fmin(fmax((value - bins.low) * bins.per_unit, 0.0f), (float)(count - 1));
  if (rank >= edges[guess] && rank < edges[guess + 1]) return guess;
  int bin = 0;
  for (int rest = count; rest > 1; rest -= rest / 2) {
    if (edges[bin + rest / 2] <= rank) bin += rest / 2;
  }
  return bin;
}

INLINE void add_to_bin(LOCAL uint* near, GLOBAL uint* far, Bins bins, int bin, uint count) {
  if (bin < 0) return;
  if (bins.count <= MOST_LOCAL_BINS) {
    atomic_add(&near[bin], count);
  } else {
    atomic_add(&far[bin], count);
  }
}

// An item adds a run of one bin at once, since a flat background would queue on one word.
KERNEL(GROUP_SIZE)
count_ranks(ARRAY(const uchar, image), Layout layout, Tiling tiling, Bins bins,
            GLOBAL const uint* table, GLOBAL uint* histograms) {
  LOCAL_ARRAY uint counts[MOST_LOCAL_BINS];
  const int local_bins = bins.count <= MOST_LOCAL_BINS ? bins.count : 0;
  for (int i = item_id(); i < local_bins; i += GROUP_SIZE) counts[i] = 0;
  local_barrier();

  const Part part = own_part(layout, tiling);
  GLOBAL uint* histogram = histograms + part.histogram * bins.count;
  Range range = {0, 0, 1, 0};
  if (bins.rule == BY_RANGE) range = range_of(table + part.histogram * TALLY_WORDS, layout);
  const int shift = bin_shift_of(range, layout);
  int run_bin = -1;
  uint run_length = 0;
  for (int i = item_id(); i < tiling.tile_width * part.rows; i += GROUP_SIZE) {
    const int down = (int)((uint)i / (uint)tiling.tile_width);
    const int x = mirrored(part.left + i - down * tiling.tile_width, layout.width);
    const uint row = ROW_START(image, group_z(), mirrored(part.top + down, layout.height));
    const int rank = rank_at(image, row, layout, x, part.channel);
    int bin = rank - bins.first;
    if (bins.rule == BY_EDGES) bin = bin_among_edges(table, bins, layout, rank);
    if (bins.rule == BY_RANGE)
      bin = is_finite_rank(layout, rank) ? (int)(height_in(range, layout, rank) >> shift) : -1;
    if (bin != run_bin) {
      add_to_bin(counts, histogram, bins, run_bin, run_length);
      run_bin = bin;
      run_length = 0;
    }
    ++run_length;
  }
  add_to_bin(counts, histogram, bins, run_bin, run_length);
  local_barrier();

  for (int i = item_id(); i < local_bins; i += GROUP_SIZE) {
    if (counts[i] > 0) atomic_add(&histogram[i], counts[i]);
  }
}

// To an array with the channels of each bin side by side, `row_length` to a row.
KERNEL(GROUP_SIZE)
lay_out_counts(GLOBAL const uint* histograms, int bins, int channels, int row_length,
               ARRAY(uint, result)) {
  const int i = group_x() * GROUP_SIZE + item_id();
  if (i >= bins * channels) return;
  ARRAY_ROW(result, group_z(), i / row_length)
  [i % row_length] = histograms[(uint)(group_z() * channels + i % channels) * bins + i / channels];
}
