#pragma once

#include "tracking/box.hpp"

namespace bifovea::tracking {

/// Where a track was in each frame that may still be needed.
struct Path {
  struct Step {
    Box box;
    std::int64_t is_seen;
  };
  /// A reported box is the mean of those up to this many frames each way.
  static constexpr std::int64_t smoothing_frames = 4;

  [[nodiscard]] std::int64_t end() const { return start + std::ssize(steps); }
  [[nodiscard]] const Step& at(std::int64_t frame) const { return steps[frame - start]; }

  /// Adds a frame's step. Those since it was last seen go evenly from `last_box` to this one.
  void add(std::int64_t frame, const Step& step, std::int64_t last_seen, const Box& last_box);
  /// A triangular mean that reaches equally far each way, and so leaves a steady course as it is.
  [[nodiscard]] Box smoothed(std::int64_t frame) const;
  /// Drops the steps that only frames before this one would need.
  void forget_before(std::int64_t frame);

  std::int64_t start = 0;
  std::vector<Step> steps;
};

}  // namespace bifovea::tracking
