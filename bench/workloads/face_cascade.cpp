// No training is needed: each classifier asks whether one random feature is as it is on one face.
#include "face_cascade.hpp"

#include <bit>
#include <cmath>

#include <bifovea/internal/samples.hpp>

#include "face_scene.hpp"

namespace bifovea::bench {
namespace {

using faces::ViolaJones;

constexpr int window_side = 24;
constexpr int stage_count = 20;

class Builder {
 public:
  explicit Builder(Classifiers classifiers)
      : classifiers_(classifiers),
        cascade_{classifiers == Classifiers::lbp ? Cascade::lbp : Cascade::haar,
                 {window_side, window_side},
                 {},
                 {}} {
    draw_head(face_, {0, 0, window_side, window_side}, 0);
    const Rect inside{1, 1, window_side - 2, window_side - 2};
    const std::int64_t total = sum(inside, 1);
    const auto area = static_cast<std::int64_t>(inside.size().area());
    contrast_ = 1 / std::sqrt(static_cast<double>(area * sum(inside, 2) - total * total));
  }

  /// Each tree votes 1 or -1. Later stages ask for stronger features, and more of the votes.
  ViolaJones build() && {
    for (int stage = 0; stage < stage_count; ++stage) {
      const bool lbp = classifiers_ == Classifiers::lbp;
      const int trees = lbp ? 4 + stage : 9 + 8 * stage;
      const int strictness = std::min(stage, 10);
      const int lead = lbp ? strictness - 6 : strictness;  // In 32nds of the votes.
      cascade_.stages.push_back({static_cast<float>(trees * lead) / 32, {}});
      for (int i = 0; i < trees; ++i) cascade_.stages.back().trees.push_back(tree(strictness));
    }
    return std::move(cascade_);
  }

 private:
  [[nodiscard]] int sum(Rect rect, int power = 1) const {
    int total = 0;
    for (int y = rect.y; y < rect.bottom(); ++y) {
      for (int x = rect.x; x < rect.right(); ++x) {
        total += face_(x, y) * (power == 2 ? face_(x, y) : 1);
      }
    }
    return total;
  }

  int between(int least, int most) {
    return least + samples::lattice_value(++draws_, 0, 11) * (most - least + 1) / 256;
  }

  /// The first cell of a grid of them that fits the window.
  Rect random_cell(int columns, int rows) {
    const int width = between(2, window_side / 3);
    const int height = between(2, window_side / 3);
    const int x = between(0, window_side - columns * width);
    return {x, between(0, window_side - rows * height), width, height};
  }

  int add(ViolaJones::Feature feature) {
    cascade_.features.push_back(std::move(feature));
    return static_cast<int>(cascade_.features.size()) - 1;
  }

  /// An edge that is strong on the face. The face goes right.
  ViolaJones::Node edge_node(int strictness) {
    for (;;) {
      const int rows = between(1, 2);
      const int columns = 3 - rows;
      const Rect half = random_cell(columns, rows);
      const Rect whole{half.x, half.y, columns * half.width, rows * half.height};
      const int response = 2 * sum(half) - sum(whole);
      if (std::abs(response) < 24 * half.width * half.height) continue;
      const float sign = response > 0 ? 1 : -1;
      return {0, -1, add({{{whole, -sign}, {half, 2 * sign}}}),
              static_cast<float>(std::abs(response) * contrast_ * strictness / 24)};
    }
  }

  /// Codes that are far from the face's go left.
  ViolaJones::Node code_node() {
    const Rect cell = random_cell(3, 3);
    const auto at = [&](int column, int row) {
      return sum(
          {cell.x + column * cell.width, cell.y + row * cell.height, cell.width, cell.height});
    };
    unsigned expected = 0;
    for (const auto& [column, row] :
         {std::pair{0, 0}, {1, 0}, {2, 0}, {2, 1}, {2, 2}, {1, 2}, {0, 2}, {0, 1}}) {
      expected = 2 * expected + (at(column, row) >= at(1, 1) ? 1 : 0);
    }
    ViolaJones::Node node{0, -1, add({{{cell, 1}}})};
    for (unsigned code = 0; code < 256; ++code) {
      if (std::popcount(code ^ expected) > 2) {
        node.left_codes.at(code / 32) |= 1U << code % 32;
      }
    }
    return node;
  }

  ViolaJones::Tree tree(int strictness) {
    if (classifiers_ == Classifiers::lbp) return {{code_node()}, {-1, 1}};
    ViolaJones::Tree made{{edge_node(strictness)}, {-1, 1}};
    if (classifiers_ == Classifiers::haar_stumps) return made;
    // A window that fails the first edge has a second chance, for no vote either way.
    made.nodes[0].left = 1;
    made.nodes.push_back(edge_node(strictness));
    made.nodes[1].right = -2;
    made.leaves = {-1, 0.75F, 0};
    return made;
  }

  Classifiers classifiers_;
  ViolaJones cascade_;
  HostImage<std::uint8_t> face_{{window_side, window_side}, 128};
  double contrast_ = 0;
  int draws_ = 0;
};

}  // namespace

ViolaJones drawn_face_cascade(Classifiers classifiers) {
  return Builder(classifiers).build();
}

}  // namespace bifovea::bench
