#include "stereo/tile_stage.hpp"

namespace bifovea::stereo {
namespace {

Kernel build_kernel(const Device& device, Size tile, const tuning::TileShape& shape) {
  Defines defines{{"TILE_WIDTH", tile.width}, {"TILE_HEIGHT", tile.height}};
  if (!shape.variant.is_for_cpu()) {
    defines.insert({{"GROUP_SIZE", shape.group_size},
                    {"DEPTH", shape.depth},
                    {"UNROLL_ROWS", shape.unroll_rows}});
  }
  return Program::built_in(device, shape.variant.file, defines).kernel(shape.variant.kernel);
}

}  // namespace

TileStage::TileStage(const Device& device, Size tile, int disparities,
                     const tuning::TileShape& shape)
    : kernel_(build_kernel(device, tile, shape)
                  .with_cost((4.0 * tile.width + 20) * tile.height * (disparities + 64) /
                             device.info().lane_count)),
      tiles_per_group_(shape.variant.is_for_cpu() ? max_image_side
                                                  : shape.group_size / device.info().lane_count),
      disparities_(disparities) {}

void TileStage::run(Queue& queue, const Image<std::uint8_t>& left, const Image<std::uint8_t>& right,
                    const Image<std::uint16_t>& disparity) const {
  const Size tiles = disparity.size();
  queue.launch(kernel_, {detail::divide_up(tiles.width, tiles_per_group_), tiles.height}, left,
               right, left.size(), disparities_, disparity);
}

}  // namespace bifovea::stereo
