#include "algorithms/stereo/tile_stage.hpp"

namespace bifovea::stereo {

TileStage::TileStage(const Device& device, Size tile, int disparities,
                     const tuning::TileShape& shape)
    : kernel_(Program::built_in(device, "stereo/tile.cl",
                                {{"TILE_WIDTH", tile.width},
                                 {"TILE_HEIGHT", tile.height},
                                 {"GROUP_SIZE", shape.group_size},
                                 {"DEPTH", shape.depth},
                                 {"UNROLL_ROWS", shape.unroll_rows}})
                  .kernel("match_tiles")),
      tiles_per_group_(shape.group_size / device.info().lane_count),
      disparities_(disparities) {}

void TileStage::run(Queue& queue, const Image<std::uint8_t>& left, const Image<std::uint8_t>& right,
                    const Image<std::uint16_t>& disparity) const {
  const Size tiles = disparity.size();
  queue.launch(kernel_, {detail::divide_up(tiles.width, tiles_per_group_), tiles.height}, left,
               right, left.size(), disparities_, disparity);
}

}  // namespace bifovea::stereo
