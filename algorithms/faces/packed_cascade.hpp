// A Haar or an LBP cascade as kernels_cl/faces/trees.h reads it.
#pragma once

#include <bifovea/internal/viola_jones.hpp>

namespace bifovea::faces {

inline constexpr int tile_columns = 32;

/// The integral image of a tile; kernels_cl/faces/tile_table.h explains it. A `step` is the
/// distance between windows: 1 or 2.
struct TileTable {
  Size window;
  int rows;  ///< Of windows.
  bool tilted;

  [[nodiscard]] int pitch(int step) const {
    return detail::round_up((tile_columns - 1) * step + window.width, 4) + 1;
  }
  [[nodiscard]] int upright_words() const { return pitch(2) * (2 * rows + window.height - 1); }
  [[nodiscard]] int tilted_at() const { return tilted ? upright_words() : 0; }
  [[nodiscard]] int words() const { return upright_words() + tilted_at(); }
};

struct PackedCascade {
  struct Stage {
    std::int32_t first_root, trees;
    std::int32_t threshold;
  };

  std::vector<Stage> stages;
  int node_count = 0;
  std::vector<std::uint32_t> nodes;  ///< All of them for a step of 1, then all for a step of 2.
};

/// The table must have at most 65536 words.
PackedCascade pack(const ViolaJones& cascade, const TileTable& table);

}  // namespace bifovea::faces
