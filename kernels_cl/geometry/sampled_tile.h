// The tile that a group of a warp makes. Neighbouring items hold a patch PATCH_WIDTH pixels wide,
// and not a long row, so that they read few cache lines however the image is turned. The patch
// moves along the tile, which is put together in local memory and written as whole vectors.
//
// Defines: GROUP_SIZE, PATCH_WIDTH, WIDEST_TILE. A `tile_width` is a multiple of 16 and of
// PATCH_WIDTH.

#include "geometry/sampling.h"

#define TILE_HEIGHT (GROUP_SIZE / PATCH_WIDTH)
#define ROW_VECTORS (WIDEST_TILE * CHANNELS / IN_VECTOR)
// Padded, so that the rows of a patch lie in different banks.
#define TILE_PITCH (ROW_VECTORS + 4)
#define TILE_VECTORS (TILE_HEIGHT * TILE_PITCH)

INLINE int own_row(void) {
  return group_y() * TILE_HEIGHT + item_id() / PATCH_WIDTH;
}

// An item's columns are PATCH_WIDTH apart, from the first of these up to the second.
INLINE int first_column(int tile_width) {
  return group_x() * tile_width + item_id() % PATCH_WIDTH;
}

INLINE int end_column(Size size, int tile_width) {
  return own_row() < size.height ? min((group_x() + 1) * tile_width, size.width) : 0;
}

INLINE LOCAL Element* first_pixel(LOCAL uint4* tile) {
  return (LOCAL Element*)(tile + item_id() / PATCH_WIDTH * TILE_PITCH) +
         item_id() % PATCH_WIDTH * CHANNELS;
}

// `start` is the index of the image's first element. The items of a row write that row.
INLINE void write_tile(LOCAL const uint4* tile, GLOBAL Element* output, uint start, uint pitch,
                       Size size, int tile_width) {
  local_barrier();
  const int left = group_x() * tile_width * CHANNELS;
  const int length = end_column(size, tile_width) * CHANNELS - left;
  ROLLED
  for (int i = item_id() % PATCH_WIDTH; i * IN_VECTOR < length; i += hidden_count(PATCH_WIDTH)) {
    write_vector(output, start + own_row() * pitch + left + i * IN_VECTOR, length - i * IN_VECTOR,
                 tile + item_id() / PATCH_WIDTH * TILE_PITCH + i);
  }
}
