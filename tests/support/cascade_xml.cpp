#include <iomanip>

#include "tests/support/cascades.hpp"

namespace bifovea::test {
namespace {

using faces::ViolaJones;

template <class... Parts>
std::string element(const std::string& name, const Parts&... parts) {
  return detail::concat(std::setprecision(9), '<', name, '>', parts..., "</", name, ">\n");
}

std::string exact(float value) {
  return detail::concat(std::setprecision(9), value, ' ');
}

std::string feature_xml(const ViolaJones::Feature& feature, bool lbp) {
  std::string rects;
  for (const auto& [rect, weight] : feature.rects) {
    const std::string sides =
        detail::concat(rect.x, ' ', rect.y, ' ', rect.width, ' ', rect.height);
    if (lbp) return element("rect", sides);
    rects += element("_", sides, ' ', weight);
  }
  return element("rects", rects) + element("tilted", feature.tilted);
}

std::string new_tree_xml(const ViolaJones::Tree& tree, bool lbp) {
  std::string nodes;
  std::string leaves;
  for (const ViolaJones::Node& node : tree.nodes) {
    nodes += detail::concat(node.left, ' ', node.right, ' ', node.feature, ' ',
                            lbp ? "" : exact(node.threshold));
    for (const std::uint32_t codes : node.left_codes) {
      if (lbp) nodes += detail::concat(static_cast<std::int32_t>(codes), ' ');
    }
  }
  for (const float leaf : tree.leaves) leaves += exact(leaf);
  return element("_", element("internalNodes", nodes), element("leafValues", leaves));
}

std::string old_tree_xml(const ViolaJones& cascade, const ViolaJones::Tree& tree) {
  const auto child = [&](const std::string& side, int to) {
    return to > 0 ? element(side + "_node", to) : element(side + "_val", tree.leaves[-to]);
  };
  std::string nodes;
  for (const ViolaJones::Node& node : tree.nodes) {
    nodes += element("_", element("feature", feature_xml(cascade.features[node.feature], false)),
                     element("threshold", node.threshold), child("left", node.left),
                     child("right", node.right));
  }
  return element("_", nodes);
}

std::string document(const std::string& name, const std::string& type, const std::string& body) {
  return detail::concat("<?xml version=\"1.0\"?>\n<opencv_storage>\n<", name, " type_id=\"", type,
                        "\">\n", body, "</", name, ">\n</opencv_storage>\n");
}

}  // namespace

std::string new_xml(const ViolaJones& cascade) {
  const bool lbp = cascade.kind == Cascade::lbp;
  std::string stages;
  std::string features;
  for (const auto& [threshold, trees] : cascade.stages) {
    std::string listed;
    for (const ViolaJones::Tree& tree : trees) listed += new_tree_xml(tree, lbp);
    stages +=
        element("_", element("stageThreshold", threshold), element("weakClassifiers", listed));
  }
  for (const auto& feature : cascade.features) features += element("_", feature_xml(feature, lbp));
  return document("cascade", "opencv-cascade-classifier",
                  element("stageType", "BOOST") + element("featureType", lbp ? "LBP" : "HAAR") +
                      element("height", cascade.window.height) +
                      element("width", cascade.window.width) +
                      element("featureParams", element("maxCatCount", lbp ? 256 : 0)) +
                      element("stages", stages) + element("features", features));
}

std::string old_xml(const ViolaJones& cascade) {
  std::string stages;
  for (const auto& [threshold, trees] : cascade.stages) {
    std::string listed;
    for (const ViolaJones::Tree& tree : trees) listed += old_tree_xml(cascade, tree);
    stages += element("_", element("trees", listed), element("stage_threshold", threshold));
  }
  return document("made_up", "opencv-haar-classifier",
                  element("size", cascade.window.width, ' ', cascade.window.height) +
                      element("stages", stages));
}

}  // namespace bifovea::test
