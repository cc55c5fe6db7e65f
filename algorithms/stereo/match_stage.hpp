#pragma once

#include <vector>

#include "core/variants/block_match.hpp"
#include "stereo/plane_layout.hpp"
#include "stereo/spread_planes.hpp"

namespace bifovea::stereo {

/// From the planes to the disparities of layout.matched: one launch, and one more for each edge
/// at which OpenCV clamps its windows. A CPU's kernel takes the edges in its stride. The portable
/// kernel has the planes spread first.
class MatchStage {
 public:
  /// `shape` overrides the tuned shape of the main launch.
  MatchStage(const Device& device, const PlaneLayout& layout,
             const BlockMatchParameters& parameters,
             const std::optional<tuning::MatchShape>& shape = std::nullopt);

  /// `costs` receives each winner's cost if the parameters ask for a left-right check.
  void run(Queue& queue, const Buffer<std::uint32_t>& planes, const Image<std::int16_t>& disparity,
           const Image<std::uint32_t>& costs) const;

 private:
  /// The kernel's MatchArea and MatchRules.
  struct Area {
    Rect pixels;
    int band_rows, first_column;
    int row_words, left_words, null_row;
    int first_free, last_free;
  };
  struct Rules {
    int candidates, max_disparity;
    int cap, texture, uniqueness, invalid;
  };
  struct Pass {
    Kernel kernel;
    Grid grid;
    Area area;
    bool reads_spread = false;
  };

  /// A group takes a `band` of the pixels.
  static Pass pass_for(Kernel kernel, const PlaneLayout& layout, Rect pixels, Size band);

  Rules rules_;
  std::vector<Pass> passes_;
  std::optional<SpreadPlanes> spread_;
};

}  // namespace bifovea::stereo
