#pragma once

#include <bifovea/geometry.hpp>
#include <cstdint>
#include <vector>

namespace bifovea::faces {

/// A group's share of a level, so that one launch covers all levels. The kernels' Tile.
struct Tile {
  std::int32_t level;
  std::uint16_t x, y;
};

/// Appends the top-left corners of the tiles that cover an area of a level.
inline void append_tiles(std::vector<Tile>& tiles, int level, Size area, Size tile) {
  for (int y = 0; y < area.height; y += tile.height) {
    for (int x = 0; x < area.width; x += tile.width) {
      tiles.push_back({level, static_cast<std::uint16_t>(x), static_cast<std::uint16_t>(y)});
    }
  }
}

}  // namespace bifovea::faces
