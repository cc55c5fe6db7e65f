// Warping through a map. A group makes a tile, and the map's 8 bytes for each pixel bound it.

#include "geometry/sampled_tile.h"

KERNEL(GROUP_SIZE)
remap(ARRAY(const Element, input), Size input_size, Border border, ARRAY(const float, map),
      Size size, int tile_width, ARRAY(Element, output)) {
  LOCAL_ARRAY uint4 tile[TILE_VECTORS];
  const Source source = {ROW_START(input, group_z(), 0), input_pitch, input_size, border};
  const uint row = ROW_START(map, group_z(), own_row());
  const int end = end_column(size, tile_width);
  LOCAL Element* pixel = first_pixel(tile);
  ROLLED
  for (int x = first_column(tile_width); x < end; x += hidden_count(PATCH_WIDTH)) {
    GLOBAL const float* point = map + (row + 2 * x);
    sample(input, source, point[0], point[1], pixel);
    pixel += PATCH_WIDTH * CHANNELS;
  }
  write_tile(tile, output, ROW_START(output, group_z(), 0), output_pitch, size, tile_width);
}
