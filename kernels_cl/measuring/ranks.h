// Reads an image of any element type as ranks: integers in the order of the values. An integer is
// its own rank. A float's is its bits as sign and magnitude, so both zeros have rank 0, NaNs lie
// beyond the infinities, and a device that takes denormals for 0 still compares them rightly.
//
// The image is passed as bytes and its type is an argument. These kernels wait for memory, so the
// branch on it costs little, and one program serves every type.

#include "measuring/quads.h"

// As the host's ElementType.
#define TYPE_U8 0
#define TYPE_U16 1
#define TYPE_I16 2
#define TYPE_I32 3
#define TYPE_F16 4
#define TYPE_F32 5

#define RANK_OF_INFINITY 0x7f800000

typedef struct {
  int width, height, channels, type;
} Layout;

INLINE bool holds_floats(Layout layout) {
  return layout.type >= TYPE_F16;
}

INLINE int element_bytes(Layout layout) {
  return layout.type == TYPE_U8 ? 1 : layout.type == TYPE_I32 || layout.type == TYPE_F32 ? 4 : 2;
}

INLINE int rank_of_float(uint bits) {
  const int size = (int)(bits & 0x7fffffffu);
  return bits >> 31 ? -size : size;
}

INLINE float float_of_rank(int rank) {
  return as_float(rank < 0 ? (uint)-rank | 0x80000000u : (uint)rank);
}

INLINE bool is_finite_rank(Layout layout, int rank) {
  return !holds_floats(layout) || max(rank, -rank) < RANK_OF_INFINITY;
}

// An unsigned number in the same order.
INLINE uint unsigned_rank(int rank) {
  return (uint)rank ^ 0x80000000u;
}

INLINE int rank_of_stored(Layout layout, uint stored) {
  if (layout.type == TYPE_I16) return (short)stored;
  if (layout.type == TYPE_F16) stored = as_uint(load_f16((ushort)stored));
  return holds_floats(layout) ? rank_of_float(stored) : (int)stored;
}

// `row` is where the pixel's row starts.
INLINE int rank_at(GLOBAL const uchar* image, uint row, Layout layout, int x, int channel) {
  const int bytes = element_bytes(layout);
  GLOBAL const uchar* at = image + (row + (x * layout.channels + channel) * bytes);
  if (bytes == 1) return *at;
  return rank_of_stored(layout, bytes == 2 ? *(GLOBAL const ushort*)at : *(GLOBAL const uint*)at);
}

// One channel of four pixels from x, which lies in the row. Those beyond its end repeat the last.
INLINE void load_ranks(GLOBAL const uchar* image, uint row, Layout layout, int x, int channel,
                       int* ranks) {
  const int bytes = element_bytes(layout);
  const uint start = row + x * bytes;
  if (layout.channels > 1 || x + 4 > layout.width || (start & (4 * bytes - 1)) != 0) {
    UNROLLED
    for (int i = 0; i < 4; ++i)
      ranks[i] = rank_at(image, row, layout, min(x + i, layout.width - 1), channel);
  } else if (bytes == 1) {
    const uint quad = *(GLOBAL const uint*)(image + start);
    UNROLLED
    for (int i = 0; i < 4; ++i) ranks[i] = (int)(quad >> (8 * i) & 0xffu);
  } else {
    uint4 stored;
    if (bytes == 2) {
      const uint2 pairs = *(GLOBAL const uint2*)(image + start);
      stored = make_uint4(pairs.x & 0xffffu, pairs.x >> 16, pairs.y & 0xffffu, pairs.y >> 16);
    } else {
      stored = *(GLOBAL const uint4*)(image + start);
    }
    ranks[0] = rank_of_stored(layout, stored.x);
    ranks[1] = rank_of_stored(layout, stored.y);
    ranks[2] = rank_of_stored(layout, stored.z);
    ranks[3] = rank_of_stored(layout, stored.w);
  }
}

// A group of 256 takes one channel of a patch of 256x32 pixels, and an item four neighbours in
// every fourth row. The host's patch_grid() makes the grid.
#define PATCH_ITEMS 256
#define PATCH_ROWS 32
#define PATCH_ROW_STEP 4
#define patch_channel(layout) (group_x() % (layout).channels)
#define patch_x(layout) (group_x() / (layout).channels * 256 + item_id() % 64 * 4)
#define patch_first_row() (group_y() * PATCH_ROWS + item_id() / 64)
// It is 0 for an item beyond the right edge.
#define patch_end_row(layout) \
  (patch_x(layout) < (layout).width ? min((group_y() + 1) * PATCH_ROWS, (layout).height) : 0)
