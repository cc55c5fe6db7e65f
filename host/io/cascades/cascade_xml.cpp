#include "io/cascades/cascade_xml.hpp"

#include "io/xml_element.hpp"

namespace bifovea::io {
namespace {

using detail::concat;
using faces::ViolaJones;

/// "x y w h", and for Haar a weight.
ViolaJones::WeightedRect read_rect(const XmlElement& element, bool weighted) {
  const auto words = element.words(weighted ? 5 : 4);
  const auto whole = [&](int i) { return element.integer(words[i]); };
  return {{whole(0), whole(1), whole(2), whole(3)}, weighted ? element.real(words[4]) : 0};
}

ViolaJones::Feature read_haar_feature(const XmlElement& element) {
  ViolaJones::Feature feature;
  for (const XmlElement& rect : element["rects"].children()) {
    feature.rects.push_back(read_rect(rect, true));
  }
  feature.tilted = element.has("tilted") && element["tilted"].integer() != 0;
  return feature;
}

ViolaJones::Tree read_new_tree(const XmlElement& element, bool lbp) {
  const XmlElement nodes = element["internalNodes"];
  const auto words = nodes.words();
  const std::size_t each = lbp ? 11 : 4;
  if (words.size() % each != 0) {
    nodes.fail(concat("has ", words.size(), " values, but needs ", each, " for each node"));
  }
  ViolaJones::Tree tree;
  for (std::size_t at = 0; at < words.size(); at += each) {
    const auto whole = [&](std::size_t i) { return nodes.integer(words[at + i]); };
    ViolaJones::Node node{whole(0), whole(1), whole(2), lbp ? 0 : nodes.real(words[at + 3])};
    for (std::size_t i = 0; lbp && i < node.left_codes.size(); ++i) {
      node.left_codes[i] = static_cast<std::uint32_t>(whole(3 + i));
    }
    tree.nodes.push_back(node);
  }
  const XmlElement leaves = element["leafValues"];
  for (const std::string_view word : leaves.words()) tree.leaves.push_back(leaves.real(word));
  return tree;
}

Cascade::Kind read_kind(const XmlElement& top) {
  const XmlElement stage_type = top["stageType"];
  if (stage_type.words(1)[0] != "BOOST") stage_type.fail("must be BOOST");
  const XmlElement feature_type = top["featureType"];
  const std::string_view type = feature_type.words(1)[0];
  if (type != "HAAR" && type != "LBP") {
    feature_type.fail(concat("is ", type, ", but only HAAR and LBP can be read"));
  }
  if (top.has("featureParams") && top["featureParams"].has("maxCatCount")) {
    const XmlElement codes = top["featureParams"]["maxCatCount"];
    const int expected = type == "LBP" ? 256 : 0;
    if (codes.integer() != expected) codes.fail(concat("must be ", expected, " for ", type));
  }
  return type == "LBP" ? Cascade::lbp : Cascade::haar;
}

ViolaJones read_new(const XmlElement& top) {
  ViolaJones cascade{read_kind(top), {top["width"].integer(), top["height"].integer()}, {}, {}};
  const bool lbp = cascade.kind == Cascade::lbp;
  for (const XmlElement& stage : top["stages"].children()) {
    cascade.stages.push_back({stage["stageThreshold"].real(), {}});
    for (const XmlElement& tree : stage["weakClassifiers"].children()) {
      cascade.stages.back().trees.push_back(read_new_tree(tree, lbp));
    }
  }
  for (const XmlElement& feature : top["features"].children()) {
    cascade.features.push_back(lbp ? ViolaJones::Feature{{read_rect(feature["rect"], false)}}
                                   : read_haar_feature(feature));
  }
  return cascade;
}

/// Each node has its own feature, and its leaves' values.
ViolaJones::Tree read_old_tree(const XmlElement& element,
                               std::vector<ViolaJones::Feature>& features) {
  ViolaJones::Tree tree;
  for (const XmlElement& node : element.children()) {
    const auto child = [&](const char* leaf, const char* branch) {
      if (node.has(leaf) == node.has(branch)) {
        node.fail(concat("needs either <", leaf, "> or <", branch, '>'));
      }
      if (node.has(leaf)) {
        tree.leaves.push_back(node[leaf].real());
        return 1 - static_cast<int>(tree.leaves.size());
      }
      const int number = node[branch].integer();
      if (number == 0) node[branch].fail("leads back to the root, so the tree has a cycle");
      if (number < 0) node[branch].fail("is negative");
      return number;
    };
    tree.nodes.push_back({child("left_val", "left_node"), child("right_val", "right_node"),
                          static_cast<int>(features.size()), node["threshold"].real()});
    features.push_back(read_haar_feature(node["feature"]));
  }
  return tree;
}

ViolaJones read_old(const XmlElement& top) {
  const XmlElement size = top["size"];
  const auto sides = size.words(2);
  ViolaJones cascade{Cascade::haar, {size.integer(sides[0]), size.integer(sides[1])}, {}, {}};
  for (const XmlElement& stage : top["stages"].children()) {
    cascade.stages.push_back({stage["stage_threshold"].real(), {}});
    for (const XmlElement& tree : stage["trees"].children()) {
      cascade.stages.back().trees.push_back(read_old_tree(tree, cascade.features));
    }
  }
  return cascade;
}

}  // namespace

ViolaJones parse_cascade_xml(std::string_view text) {
  pugi::xml_document document;
  const XmlElement storage = XmlElement::parse(document, text);
  if (storage.name() != "opencv_storage") storage.fail("is not <opencv_storage>");
  const std::vector<XmlElement> entries = storage.children();
  if (entries.empty()) storage.fail("holds no cascade");
  return entries[0].has("size") ? read_old(entries[0]) : read_new(entries[0]);
}

}  // namespace bifovea::io
