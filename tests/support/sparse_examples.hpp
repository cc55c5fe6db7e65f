// Random sparse cascades, and a shape to train them on.
#pragma once

#include <bifovea/internal/sparse_model.hpp>
#include <bifovea/training.hpp>

namespace bifovea::test {

/// Stages of these lengths, each of which rejects some windows of noise.
sparse::Pose random_pose(const std::vector<int>& stage_lengths, unsigned seed);

/// Overlapping rectangles with a little noise.
HostImage<std::uint8_t> clutter(Size size, unsigned seed);

/// A bright plate with a dark F on it, which no turn or mirror image leaves the same.
struct Badge {
  double x, y;  ///< Its centre.
  double side;
  double roll = 0;  ///< Degrees, clockwise.
  bool mirrored = false;
};

void draw_badge(HostImage<std::uint8_t>& image, const Badge& badge);

/// Crops of the badge with a margin of 25%, and scenes without it.
TrainingSet badge_examples(int crops, int scenes);

}  // namespace bifovea::test
