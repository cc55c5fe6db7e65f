#pragma once

#include <bifovea/bench/workload.hpp>

#include <bifovea/bench/stereo_scene.hpp>

namespace bifovea::bench {

struct StereoSample {
  const char* left_file;
  const char* right_file;
  Size size;
  int disparities;

  /// The real pair in grey, or a rendered one of its size.
  [[nodiscard]] StereoPair load(const DataFolder& data) const;
};

inline constexpr StereoSample aloe{
    "stereo/aloe-full/left.jpg", "stereo/aloe-full/right.jpg", {1282, 1110}, 256};
inline constexpr StereoSample cones{
    "stereo/cones/left.png", "stereo/cones/right.png", {450, 375}, 64};

inline constexpr int benchmark_block = 11;
inline constexpr int benchmark_tile_disparities = 320;

}  // namespace bifovea::bench
