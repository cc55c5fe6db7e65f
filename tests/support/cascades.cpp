#include "tests/support/cascades.hpp"

#include <bifovea/internal/samples.hpp>

#include "tests/support/random_images.hpp"

namespace bifovea::test {
namespace {

using faces::ViolaJones;

float between_minus_one_and_one(Random& random) {
  return static_cast<float>(random.between(-1000000, 1000000)) / 1000003;
}

/// The weights of a Haar feature cancel on a flat photo.
ViolaJones::Feature random_feature(const CascadeRecipe& recipe, Random& random) {
  const int width = recipe.window.width;
  const int height = recipe.window.height;
  const bool lbp = recipe.kind == Cascade::lbp;
  const bool tilted = recipe.tilted && random.one_in(2);
  const int half = std::min(width, height) / 2;
  const int cells = lbp ? 3 : 1;
  const int a = random.between(1, tilted ? half : width / cells);
  const int b = random.between(1, tilted ? half : height / cells);
  ViolaJones::Feature feature{{}, tilted};
  const int count = lbp ? 1 : random.between(2, 3);
  for (int i = 0; i < count; ++i) {
    const int x = random.between(tilted ? b : 0, width - cells * a);
    const int y = random.between(0, height - cells * b - (tilted ? a : 0));
    feature.rects.push_back({{x, y, a, b}, 0.7F * static_cast<float>(i == 0 ? 1 - count : 1)});
  }
  if (count == 2 && a % 2 == 0) {  // A rectangle and its half share corners.
    feature.rects[1] = {feature.rects[0].rect, 1.4F};
    feature.rects[1].rect.width /= 2;
  }
  return feature;
}

/// Each node after the first takes the place of a leaf of the one before.
ViolaJones::Tree random_tree(const CascadeRecipe& recipe, ViolaJones& cascade, Random& random) {
  ViolaJones::Tree tree;
  const int count = random.between(1, recipe.most_nodes);
  for (int i = 0; i < count; ++i) {
    ViolaJones::Node node{-i, i + 1 < count ? i + 1 : -count,
                          static_cast<int>(cascade.features.size()),
                          between_minus_one_and_one(random) / 100};
    if (count > 1 && random.one_in(2)) std::swap(node.left, node.right);
    for (std::uint32_t& codes : node.left_codes) codes = random.word();
    cascade.features.push_back(random_feature(recipe, random));
    tree.nodes.push_back(node);
    tree.leaves.push_back(between_minus_one_and_one(random) / static_cast<float>(1 + 3 * i));
  }
  tree.leaves.push_back(-tree.leaves[0]);
  return tree;
}

}  // namespace

ViolaJones random_cascade(const CascadeRecipe& recipe, unsigned seed) {
  Random random(seed);
  ViolaJones cascade{recipe.kind, recipe.window, {}, {}};
  for (int s = 0; s < recipe.stages; ++s) {
    cascade.stages.push_back({-0.2F, {}});
    for (int t = 0; t < 3 + s * s; ++t) {
      cascade.stages.back().trees.push_back(random_tree(recipe, cascade, random));
    }
  }
  return cascade;
}

HostImage<std::uint8_t> patchy_photo(Size size, int seed) {
  HostImage<std::uint8_t> photo(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const int contrast = std::max(samples::smooth_noise(x, y, 40, seed + 1) - 80, 0);
      const int value = 128 + (samples::texture(x, y, seed) - 128) * contrast / 40;
      photo(x, y) = static_cast<std::uint8_t>(std::clamp(value, 0, 255));
    }
  }
  return photo;
}

ViolaJones block_cascade() {
  ViolaJones cascade{Cascade::haar, {24, 16}, {}, {}};
  const Rect middle{6, 4, 12, 8};
  for (const auto& [around, least] :
       {std::pair{Rect{0, 0, 24, 16}, 0.4F}, {{0, 4, 24, 8}, 0.25F}}) {
    const float share = 96.0F / static_cast<float>(around.size().area());
    const int feature = static_cast<int>(cascade.features.size());
    cascade.features.push_back({{{around, -share}, {middle, 1}}});
    cascade.stages.push_back({0, {{{{0, -1, feature, least}}, {-1, 1}}}});
  }
  return cascade;
}

HostImage<std::uint8_t> block_photo(Size size, const std::vector<Rect>& boxes) {
  HostImage<std::uint8_t> photo(size, 30);
  for (const Rect& box : boxes) {
    for (int y = box.y + box.height / 4; y < box.bottom() - box.height / 4; ++y) {
      std::fill_n(&photo(box.x + box.width / 4, y), box.width / 2, 220);
    }
  }
  return photo;
}

boost::test_tools::predicate_result same_faces(const std::vector<Face>& actual,
                                               const std::vector<Face>& expected) {
  boost::test_tools::predicate_result result(actual == expected);
  if (result) return result;
  result.message() << actual.size() << " faces, for " << expected.size() << " expected";
  const auto [ours, theirs] =
      std::mismatch(actual.begin(), actual.end(), expected.begin(), expected.end());
  if (ours != actual.end()) result.message() << "; found " << ours->box << ' ' << ours->score;
  if (theirs != expected.end()) {
    result.message() << "; expected " << theirs->box << ' ' << theirs->score;
  }
  return result;
}

}  // namespace bifovea::test
