#include "faces/packed_cascade.hpp"

#include <bit>
#include <cmath>

namespace bifovea::faces {
namespace {

using Words = std::vector<std::uint32_t>;

struct PlacedNode {
  const ViolaJones::Node* node;
  std::int32_t left, right;
};

/// The fixed point of one stage: as fine as 31 bits allow, and even, since odd outcomes are nodes.
class FixedPoint {
 public:
  explicit FixedPoint(const ViolaJones::Stage& stage) {
    double reach = 0;
    for (const ViolaJones::Tree& tree : stage.trees) {
      const auto [least, most] = std::minmax_element(tree.leaves.begin(), tree.leaves.end());
      reach += std::max(std::abs(*least), std::abs(*most));
    }
    int exponent = 0;
    std::frexp(reach, &exponent);
    unit_ = std::ldexp(1.0, exponent - 30);
  }

  [[nodiscard]] std::int32_t leaf(float value) const {
    return 2 * static_cast<std::int32_t>(std::lrint(value / unit_ / 2));
  }

  [[nodiscard]] std::int32_t threshold(float value) const {
    constexpr float allowance = 1e-5F;  // OpenCV's.
    constexpr double beyond_any_sum = 2e9;
    return static_cast<std::int32_t>(
        std::clamp(std::ceil((value - allowance) / unit_), -beyond_any_sum, beyond_any_sum));
  }

 private:
  double unit_;
};

/// The roots come first, so that items can share them out by number.
PackedCascade::Stage place_stage(const ViolaJones::Stage& stage, std::vector<PlacedNode>& placed) {
  const FixedPoint fixed(stage);
  const int first_root = static_cast<int>(placed.size());
  const int trees = static_cast<int>(stage.trees.size());
  placed.resize(first_root + trees);
  for (int t = 0; t < trees; ++t) {
    const ViolaJones::Tree& tree = stage.trees[t];
    const int before_children = static_cast<int>(placed.size()) - 1;
    const auto outcome = [&](int child) {
      return child > 0 ? 2 * (before_children + child) + 1 : fixed.leaf(tree.leaves[-child]);
    };
    const auto place = [&](const ViolaJones::Node& node) {
      return PlacedNode{&node, outcome(node.left), outcome(node.right)};
    };
    placed[first_root + t] = place(tree.nodes[0]);
    std::transform(tree.nodes.begin() + 1, tree.nodes.end(), std::back_inserter(placed), place);
  }
  return {first_root, trees, fixed.threshold(stage.threshold)};
}

class NodeWriter {
 public:
  NodeWriter(const TileTable& table, int step) : table_(table), step_(step) {}

  [[nodiscard]] Words haar(const PlacedNode& placed, ViolaJones::Feature feature) const {
    feature.rects.resize(3);
    const auto corners = [&](int i) { return corners_of(feature.rects[i].rect, feature.tilted); };
    const auto weight = [&](int i) { return bits_of(feature.rects[i].weight); };
    return {corners(0)[0],
            corners(0)[1],
            corners(1)[0],
            corners(1)[1],
            weight(0),
            weight(1),
            weight(2),
            bits_of(placed.node->threshold),
            corners(2)[0],
            corners(2)[1],
            bits_of(placed.left),
            bits_of(placed.right)};
  }

  [[nodiscard]] Words lbp(const PlacedNode& placed, Rect cell) const {
    const auto column = [&](int i) { return entry(cell.x + i * cell.width, 0); };
    const auto row = [&](int i) { return entry(0, cell.y + i * cell.height); };
    Words words{pair(column(0), column(1)), pair(column(2), column(3)), pair(row(0), row(1)),
                pair(row(2), row(3)),       bits_of(placed.left),       bits_of(placed.right)};
    words.resize(8);
    for (const std::uint32_t codes : placed.node->left_codes) words.push_back(codes);
    return words;
  }

 private:
  template <class Number>
  static std::uint32_t bits_of(Number number) {
    return std::bit_cast<std::uint32_t>(number);
  }

  static std::uint32_t pair(std::uint32_t low, std::uint32_t high) { return low | high << 16; }

  [[nodiscard]] int entry(int x, int y) const {
    const int pitch = table_.pitch(step_);
    return y * pitch + x / step_ + x % step_ * (pitch / 2 + 1);
  }

  /// The two that are added, and the two that are taken away.
  [[nodiscard]] std::array<std::uint32_t, 2> corners_of(Rect rect, bool tilted) const {
    const auto [x, y, a, b] = rect;
    if (!tilted) {
      return {pair(entry(x, y), entry(x + a, y + b)), pair(entry(x + a, y), entry(x, y + b))};
    }
    const auto turned = [&](int u, int v) { return table_.tilted_at() + entry(u, v); };
    return {pair(turned(x, y), turned(x + a - b, y + a + b)),
            pair(turned(x - b, y + b), turned(x + a, y + a))};
  }

  TileTable table_;
  int step_;
};

}  // namespace

PackedCascade pack(const ViolaJones& cascade, const TileTable& table) {
  PackedCascade packed;
  std::vector<PlacedNode> placed;
  for (const ViolaJones::Stage& stage : cascade.stages) {
    packed.stages.push_back(place_stage(stage, placed));
  }
  packed.node_count = static_cast<int>(placed.size());
  for (const int step : {1, 2}) {
    const NodeWriter writer(table, step);
    for (const PlacedNode& one : placed) {
      const ViolaJones::Feature& feature = cascade.features[one.node->feature];
      const Words words = cascade.kind == Cascade::lbp ? writer.lbp(one, feature.rects[0].rect)
                                                       : writer.haar(one, feature);
      packed.nodes.insert(packed.nodes.end(), words.begin(), words.end());
    }
  }
  return packed;
}

}  // namespace bifovea::faces
