// Affine and perspective warps. A group makes a tile, and the instructions for each pixel bound it.

#include "geometry/sampled_tile.h"

// From a pixel of the result to its position in the source.
typedef struct {
  float xx, xy, x1, yx, yy, y1, wx, wy, w1;
  int is_perspective;
} Matrix;

KERNEL(GROUP_SIZE)
warp(ARRAY(const Element, input), Size input_size, Border border, Matrix matrix, Size size,
     int tile_width, ARRAY(Element, output)) {
  LOCAL_ARRAY uint4 tile[TILE_VECTORS];
  const Source source = {ROW_START(input, group_z(), 0), input_pitch, input_size, border};
  const float y = (float)own_row();
  const float row_x = matrix.xy * y + matrix.x1, row_y = matrix.yy * y + matrix.y1;
  const float row_w = matrix.wy * y + matrix.w1;
  const float end = (float)end_column(size, tile_width);
  LOCAL Element* pixel = first_pixel(tile);
  ROLLED
  for (float x = (float)first_column(tile_width); x < end; x += PATCH_WIDTH) {
    const float scale = matrix.is_perspective ? reciprocal(matrix.wx * x + row_w) : 1.0f;
    sample(input, source, (matrix.xx * x + row_x) * scale, (matrix.yx * x + row_y) * scale, pixel);
    pixel += PATCH_WIDTH * CHANNELS;
  }
  write_tile(tile, output, ROW_START(output, group_z(), 0), output_pitch, size, tile_width);
}
