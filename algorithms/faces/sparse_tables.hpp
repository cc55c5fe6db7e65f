// A sparse cascade as the kernels read it; kernels_cl/faces/sparse_window.h has the layout.
#pragma once

#include <bifovea/internal/sparse_model.hpp>

namespace bifovea::sparse {

inline constexpr int group_size = 256;
inline constexpr int window_cells = window_side / 2;
inline constexpr int tile_across = 32;  ///< Windows.
inline constexpr int tile_cells = tile_across + window_cells;
inline constexpr int plane_count = 10;

/// The kernels' Picture.
struct PictureEntry {
  std::uint32_t offset;
  std::int32_t pitch;
  Size size;
};

class Tables {
 public:
  /// For patches of `cells` by `cells`.
  Tables(const Device& device, int cells);

  /// A view is a pose, or its mirror image, which then follows it.
  void upload(Queue& queue, std::span<const Pose> poses, bool mirrored);

  struct WeakEntry {
    std::array<std::uint32_t, 4> pairs;
    std::int32_t bin_shift;
    std::array<std::int32_t, 3> unused;
    std::array<std::int8_t, bin_count> votes;
  };
  struct StageEntry {
    std::int32_t first_weak, weak_count, threshold;
  };

  Buffer<WeakEntry> weaks;
  Buffer<StageEntry> stages;
  Buffer<std::int32_t> view_starts;
  int stage_count = 0;
  int view_count = 0;

 private:
  int cells_;
};

}  // namespace bifovea::sparse
