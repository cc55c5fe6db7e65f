// A Haar or an LBP cascade, in the terms of OpenCV's files.
#pragma once

#include <array>
#include <bifovea/faces.hpp>

namespace bifovea::faces {

struct ViolaJones {
  static constexpr int least_side = 3;
  static constexpr int most_side = 128;

  struct WeightedRect {
    Rect rect;
    float weight = 0;
  };

  /// Haar: one to three rectangles. LBP: the top-left cell of a grid of 3x3.
  struct Feature {
    std::vector<WeightedRect> rects;
    bool tilted = false;
  };

  /// A child above 0 is a node of the same tree; any other is minus the number of a leaf.
  struct Node {
    int left = 0, right = -1;
    int feature = 0;
    float threshold = 0;                        ///< Haar: a smaller value goes left.
    std::array<std::uint32_t, 8> left_codes{};  ///< LBP: a bit for each code that goes left.
  };

  struct Tree {
    std::vector<Node> nodes;
    std::vector<float> leaves;
  };

  struct Stage {
    float threshold = 0;
    std::vector<Tree> trees;
  };

  Cascade::Kind kind = Cascade::haar;
  Size window;
  std::vector<Feature> features;
  std::vector<Stage> stages;

  /// Throws a ParameterError that names the first stage, tree, node or feature at fault.
  void validate() const;
};

/// Validates it.
Cascade make_cascade(ViolaJones cascade);

}  // namespace bifovea::faces
