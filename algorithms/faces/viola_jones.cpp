// What makes a cascade safe to scan: every read stays in the window, and every walk ends in a leaf.
#include <bifovea/internal/viola_jones.hpp>

#include <cmath>

namespace bifovea::faces {
namespace {

using detail::concat;

template <class... Parts>
[[noreturn]] void refuse(const std::string& place, const Parts&... reason) {
  throw ParameterError(concat(place, ": ", reason...));
}

bool stays_inside(Rect rect, bool tilted, const ViolaJones& cascade) {
  const std::int64_t cells = cascade.kind == Cascade::lbp ? 3 : 1;
  const std::int64_t width = cells * rect.width;
  const std::int64_t height = cells * rect.height;
  if (width < 0 || height < 0 || rect.y < 0) return false;
  return rect.x >= (tilted ? height : 0) && rect.x + width <= cascade.window.width &&
         rect.y + height + (tilted ? width : 0) <= cascade.window.height;
}

void check_feature(const ViolaJones& cascade, int number, const std::string& user) {
  if (number < 0 || number >= std::ssize(cascade.features)) {
    refuse(user, "it uses feature ", number, ", but there are ", cascade.features.size());
  }
  const auto& [rects, tilted] = cascade.features[number];
  const std::string place = concat(user, ", feature ", number);
  if (rects.empty() || rects.size() > (cascade.kind == Cascade::lbp ? 1 : 3)) {
    refuse(place, "it has ", rects.size(), " rectangles");
  }
  for (const auto& [rect, weight] : rects) {
    if (!std::isfinite(weight)) refuse(place, "a weight is not finite");
    if (stays_inside(rect, tilted, cascade)) continue;
    const char* shape = cascade.kind == Cascade::lbp ? "grid from the cell"
                        : tilted                     ? "tilted rectangle"
                                                     : "rectangle";
    refuse(place, "the ", shape, " \"", rect.x, ' ', rect.y, ' ', rect.width, ' ', rect.height,
           "\" lies outside the window of ", cascade.window);
  }
}

void check_tree(const ViolaJones& cascade, const ViolaJones::Tree& tree, const std::string& name) {
  if (tree.nodes.empty()) refuse(name, "it has no nodes");
  if (tree.leaves.size() != tree.nodes.size() + 1) {
    refuse(name, "it has ", tree.leaves.size(), " leaves, but needs ", tree.nodes.size() + 1);
  }
  for (const float leaf : tree.leaves) {
    if (!std::isfinite(leaf)) refuse(name, "a leaf is not finite");
  }
  // With no way back to the root and one parent for each other node, no walk meets a cycle.
  std::vector<bool> has_parent(tree.nodes.size());
  for (std::size_t i = 0; i < tree.nodes.size(); ++i) {
    const ViolaJones::Node& node = tree.nodes[i];
    const std::string place = concat(name, ", node ", i);
    check_feature(cascade, node.feature, place);
    if (!std::isfinite(node.threshold)) refuse(place, "its threshold is not finite");
    for (const std::int64_t child : {node.left, node.right}) {
      if (child >= std::ssize(tree.nodes)) {
        refuse(place, "it leads to node ", child, ", but the tree has ", tree.nodes.size());
      }
      if (-child >= std::ssize(tree.leaves)) {
        refuse(place, "it leads to leaf ", -child, ", but the tree has ", tree.leaves.size());
      }
      if (child <= 0) continue;
      if (has_parent[child] || child == static_cast<std::int64_t>(i)) {
        refuse(place, "it leads to node ", child, " again, so the tree has a cycle or a join");
      }
      has_parent[child] = true;
    }
  }
}

}  // namespace

void ViolaJones::validate() const {
  detail::require_range("the window's width", window.width, least_side, most_side);
  detail::require_range("the window's height", window.height, least_side, most_side);
  if (stages.empty()) throw ParameterError("the cascade has no stages");
  for (std::size_t s = 0; s < stages.size(); ++s) {
    const auto& [threshold, trees] = stages[s];
    const std::string place = concat("stage ", s);
    if (trees.empty()) refuse(place, "it has no trees");
    if (!std::isfinite(threshold)) refuse(place, "its threshold is not finite");
    for (std::size_t t = 0; t < trees.size(); ++t) {
      check_tree(*this, trees[t], concat(place, ", tree ", t));
    }
  }
}

}  // namespace bifovea::faces
