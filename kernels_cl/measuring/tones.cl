// Equalisation: each histogram becomes a tone curve in place, and the pixels go through the curves.
// The floats are OpenCV's, operation for operation.

#include "imaging/group_sum.h"
#include "measuring/ranks.h"

#define GROUP_SIZE 256
#define ROWS_AT_ONCE 4

// A group takes a histogram, and an item `bins` / GROUP_SIZE neighbouring bins of it.
#define own_histogram(histograms, bins) \
  ((histograms) + (uint)(group_z() * groups_across() + group_x()) * (bins))

INLINE uint tone_of(uint below, float scale, int bins) {
  return min((uint)rint((float)below * scale), (uint)bins - 1);
}

// The lowest level that occurs becomes 0. An image of one level stays as it is.
LANE_KERNEL(GROUP_SIZE) make_even_curves(GLOBAL uint* histograms, int bins, uint pixels) {
  LOCAL_ARRAY uint scratch[GROUP_SIZE];
  LOCAL_ARRAY uint darkest_count[1];
  GLOBAL uint* counts = own_histogram(histograms, bins);
  const int first = item_id() * (bins / GROUP_SIZE), end = first + bins / GROUP_SIZE;
  uint own = 0, own_darkest = 0;
  for (int bin = first; bin < end; ++bin) {
    if (own == 0) own_darkest = counts[bin];
    own += counts[bin];
  }
  uint below = group_running_sum(scratch, GROUP_SIZE, own) - own;
  if (below == 0 && own > 0) darkest_count[0] = own_darkest;
  local_barrier();

  const uint darkest = darkest_count[0];
  const float scale = divide_exactly((float)(bins - 1), (float)max(pixels - darkest, 1u));
  for (int bin = first; bin < end; ++bin) {
    below += counts[bin];
    counts[bin] = darkest == pixels ? (uint)bin : tone_of(below - min(below, darkest), scale, bins);
  }
}

// What lies above `limit` is shared among all bins, and the remainder among evenly spaced ones.
LANE_KERNEL(GROUP_SIZE)
make_limited_curves(GLOBAL uint* histograms, int bins, uint pixels, uint limit, float scale) {
  LOCAL_ARRAY uint scratch[GROUP_SIZE];
  LOCAL_ARRAY uint all_kept[1];
  GLOBAL uint* counts = own_histogram(histograms, bins);
  const int first = item_id() * (bins / GROUP_SIZE), end = first + bins / GROUP_SIZE;
  uint own = 0;
  for (int bin = first; bin < end; ++bin) own += min(counts[bin], limit);
  uint kept = group_running_sum(scratch, GROUP_SIZE, own);
  if (item_id() == GROUP_SIZE - 1) all_kept[0] = kept;
  local_barrier();

  const uint excess = pixels - all_kept[0];
  const uint share = excess / bins, remainder = excess % bins;
  const uint spacing = bins / max(remainder, 1u);
  kept -= own;
  for (int bin = first; bin < end; ++bin) {
    kept += min(counts[bin], limit);
    const uint shared = share * (bin + 1) + min(bin / spacing + 1, remainder);
    counts[bin] = tone_of(kept + shared, scale, bins);
  }
}

// A cell lies between the centres of four tiles, whose curves its pixels blend. A group takes one
// channel of a band of a strip of a cell, 256 pixels wide, and an item four neighbours in every
// fourth row, so their weights across stay in registers.
typedef struct {
  int tile_width, tile_height, tiles_across, tiles_down;
  int strips, bands, band_rows;
  float per_column, per_row;  // The reciprocals of the tile's sides.
} Cells;

// In tiles, from the first one's centre.
INLINE float place_among_tiles(int pixel, float per_pixel) {
  return (float)pixel * per_pixel - 0.5f;
}

// Rounding may move it by one from where it ought to be.
INLINE int first_pixel_of(int cell, int tile_side, float per_pixel) {
  if (cell == 0) return 0;
  const int pixel = cell * tile_side - tile_side / 2;
  if (place_among_tiles(pixel - 1, per_pixel) >= (float)(cell - 1)) return pixel - 1;
  return place_among_tiles(pixel, per_pixel) >= (float)(cell - 1) ? pixel : pixel + 1;
}

typedef struct {
  int channel, cell_x, cell_y;
  int x, left, right;  // The item's first pixel, and the cell's columns.
  int top, bottom;     // The item's first row, and the band's end.
} Share;

INLINE Share own_share(Layout layout, Cells cells) {
  const uint strip = (uint)group_x() / layout.channels;
  const int cell_x = strip / cells.strips, cell_y = (uint)group_y() / cells.bands;
  const int left = first_pixel_of(cell_x, cells.tile_width, cells.per_column);
  const int right =
      min(first_pixel_of(cell_x + 1, cells.tile_width, cells.per_column), layout.width);
  const int x = (left & ~3) + (strip - cell_x * cells.strips) * 256 + item_id() % 64 * 4;
  const int top = first_pixel_of(cell_y, cells.tile_height, cells.per_row) +
                  (group_y() - cell_y * cells.bands) * cells.band_rows;
  const int bottom = min(first_pixel_of(cell_y + 1, cells.tile_height, cells.per_row),
                         min(top + cells.band_rows, layout.height));
  const Share share = {group_x() - (int)strip * layout.channels,
                       cell_x,
                       cell_y,
                       x,
                       left,
                       right,
                       top + item_id() / 64,
                       x < right ? bottom : 0};
  return share;
}

// Which curve is at a corner of the cell.
INLINE uint curve_at(Layout layout, Cells cells, Share share, int across, int down) {
  const int x = clamp(share.cell_x - 1 + across, 0, cells.tiles_across - 1);
  const int y = clamp(share.cell_y - 1 + down, 0, cells.tiles_down - 1);
  return ((group_z() * cells.tiles_down + y) * cells.tiles_across + x) * layout.channels +
         share.channel;
}

INLINE float weight_across(Cells cells, Share share, int x) {
  return place_among_tiles(x, cells.per_column) - (float)(share.cell_x - 1);
}

INLINE float weight_down(Cells cells, Share share, int y) {
  return place_among_tiles(y, cells.per_row) - (float)(share.cell_y - 1);
}

// The low bits are the blend, rounded to nearest even. A shift by 8 or more drops the others.
INLINE uint blend_tones(float4 tones, float across, float down) {
  const float upper = tones.x * (1.0f - across) + tones.y * across;
  const float lower = tones.z * (1.0f - across) + tones.w * across;
  return as_uint(upper * (1.0f - down) + lower * down + 0x1p23f);
}

// A byte as a float fills only the upper half of its word, so two fit in one.
INLINE uint pair_of_tones(uint first, uint second) {
  return as_uint((float)first) >> 16 | as_uint((float)second);
}

INLINE uint blend_byte(LOCAL const uint2* corners, uint level, float across, float down) {
  const uint2 pairs = corners[level];
  return blend_tones(make_float4(as_float(pairs.x << 16), as_float(pairs.x & 0xffff0000u),
                                 as_float(pairs.y << 16), as_float(pairs.y & 0xffff0000u)),
                     across, down);
}

INLINE uint blend_quad(LOCAL const uint2* corners, uint quad, const float* across, float down) {
  uint tones = 0u - as_uint(0x1p23f);
  UNROLLED
  for (int i = 0; i < 4; ++i)
    tones += blend_byte(corners, quad >> (8 * i) & 0xffu, across[i], down) << (8 * i);
  return tones;
}

// One read of local memory gives a pixel its four tones. Instruction issue bounds it.
KERNEL(GROUP_SIZE)
map_bytes(ARRAY(const uchar, image), Layout layout, Cells cells, GLOBAL const uint* curves,
          ARRAY(uchar, result)) {
  LOCAL_ARRAY uint2 corners[256];
  const Share share = own_share(layout, cells);
  GLOBAL const uint* tones = curves + item_id();
  corners[item_id()] = make_uint2(pair_of_tones(tones[curve_at(layout, cells, share, 0, 0) * 256],
                                                tones[curve_at(layout, cells, share, 1, 0) * 256]),
                                  pair_of_tones(tones[curve_at(layout, cells, share, 0, 1) * 256],
                                                tones[curve_at(layout, cells, share, 1, 1) * 256]));
  local_barrier();

  const uint from = ROW_START(image, group_z(), 0), to = ROW_START(result, group_z(), 0);
  const bool is_whole = layout.channels == 1 && share.x >= share.left &&
                        share.x + 4 <= share.right &&
                        (from | image_pitch | to | result_pitch) % 4 == 0;
  if (is_whole) {
    float across[4];
    UNROLLED
    for (int i = 0; i < 4; ++i) across[i] = weight_across(cells, share, share.x + i);
    for (int top = share.top; top < share.bottom; top += 4 * ROWS_AT_ONCE) {
      uint quads[ROWS_AT_ONCE];  // Loaded together, since each store would hold up the next load.
      UNROLLED
      for (int i = 0; i < ROWS_AT_ONCE; ++i) {
        const uint y = min(top + 4 * i, share.bottom - 1);
        quads[i] = *(GLOBAL const uint*)(image + (from + y * image_pitch + share.x));
      }
      UNROLLED
      for (int i = 0; i < ROWS_AT_ONCE; ++i) {
        const int y = top + 4 * i;
        if (y >= share.bottom) continue;
        *(GLOBAL uint*)(result + (to + y * result_pitch + share.x)) =
            blend_quad(corners, quads[i], across, weight_down(cells, share, y));
      }
    }
  }
  const int left = max(share.x, share.left), right = min(share.x + 4, share.right);
  for (int y = share.top; y < (is_whole ? 0 : share.bottom); y += 4) {
    ROLLED
    for (int x = left; x < right; ++x) {
      const int i = x * layout.channels + share.channel;
      result[to + y * result_pitch + i] =
          (uchar)blend_byte(corners, image[from + y * image_pitch + i],
                            weight_across(cells, share, x), weight_down(cells, share, y));
    }
  }
}

// Curves of 65536 levels stay in global memory, whose latency bounds it.
KERNEL(GROUP_SIZE)
map_words(ARRAY(const ushort, image), Layout layout, Cells cells, GLOBAL const uint* curves,
          ARRAY(ushort, result)) {
  const Share share = own_share(layout, cells);
  uint corners[4];
  UNROLLED
  for (int i = 0; i < 4; ++i) corners[i] = curve_at(layout, cells, share, i % 2, i / 2) << 16;
  for (int y = share.top; y < share.bottom; y += 4) {
    for (int x = max(share.x, share.left); x < min(share.x + 4, share.right); ++x) {
      const int i = x * layout.channels + share.channel;
      const uint level = ARRAY_ROW(image, group_z(), y)[i];
      const float4 tones =
          make_float4((float)curves[corners[0] + level], (float)curves[corners[1] + level],
                      (float)curves[corners[2] + level], (float)curves[corners[3] + level]);
      GLOBAL ushort* row = ARRAY_ROW(result, group_z(), y);
      row[i] =
          (ushort)blend_tones(tones, weight_across(cells, share, x), weight_down(cells, share, y));
    }
  }
}
