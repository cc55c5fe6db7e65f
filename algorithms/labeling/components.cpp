#include "labeling/components.hpp"

#include "core/variants/shapes.hpp"

namespace bifovea::labeling {

using detail::divide_up;
using tuning::component_tile;

Defines Components::defines() {
  return {{"GROUP_SIZE", tuning::plain_group_size},
          {"TILE_WIDTH", component_tile.width},
          {"TILE_HEIGHT", component_tile.height}};
}

Components::Components(const Device& device, Size size, const Program& program)
    : size_(size),
      tiles_{divide_up(size.width, component_tile.width),
             divide_up(size.height, component_tile.height)},
      within_tiles_(program.kernel("join_within_tiles")),
      across_tiles_(program.kernel("join_across_tiles")),
      gather_(program.kernel("gather_pieces")),
      parents_(device, size.area()),
      areas_(device, size.area()) {}

void Components::gather(Queue& queue) const {
  const auto pixels = static_cast<int>(size_.area());
  queue.launch(gather_, {divide_up(pixels, gather_.group_size()), 1}, pixels, parents_, areas_);
}

}  // namespace bifovea::labeling
