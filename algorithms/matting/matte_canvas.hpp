// What the stages of a matte share. kernels_cl/matting/canvas.h has the formats.
#pragma once

#include <bifovea/matting.hpp>

namespace bifovea::matting {

using Pairs = Buffer<std::uint64_t>;

struct Census {
  std::uint32_t tiles, unknown, kinds;
};

struct Canvas {
  static constexpr int tile_side = 16;

  Canvas(const Device& device, Size photo)
      : size(photo),
        words(device, size.area()),
        tiles(device, std::size_t{1} * all_tiles().x * all_tiles().y),
        alphas(device, size.area()),
        directions(device, size.area()) {}

  [[nodiscard]] Grid all_tiles() const {
    return {detail::divide_up(size.width, tile_side), detail::divide_up(size.height, tile_side)};
  }
  [[nodiscard]] Grid unknown_tiles() const { return {static_cast<int>(census.tiles)}; }

  Size size;
  Buffer<std::uint32_t> words, tiles;
  Buffer<float> alphas, directions;
  Census census = {};
};

}  // namespace bifovea::matting
