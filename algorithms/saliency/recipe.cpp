#include <bifovea/internal/saliency_recipe.hpp>

#include <cmath>

namespace bifovea::saliency {
namespace {

constexpr double tuned_pixels = 400 * 300;

Size tuned_size(Size photo) {
  const double scale = std::min(std::sqrt(tuned_pixels / static_cast<double>(photo.area())), 1.0);
  const auto side = [&](int length) {
    return std::max(static_cast<int>(std::lround(length * scale)), 1);
  };
  return {side(photo.width), side(photo.height)};
}

}  // namespace

Recipe recipe_for(SaliencyModel model, Size photo) {
  if (model == SaliencyModel::itti98) {
    return {.working = photo,
            .uses_hue = true,
            .levels = 9,
            .map_level = 4,
            .contrast = {{2, 3, 4}, {3, 4}},
            .orientation = {{2, 3, 4}, {3, 4}},
            .splits_colours = false,
            .corner_level = 2,
            .gains = {1, 1, 1, 1, 3, 1},
            .blur = 0,
            .fade = 0};
  }
  return {.working = tuned_size(photo),
          .uses_hue = false,
          .levels = 7,
          .map_level = 2,
          .contrast = {{1, 2}, {2, 3}},
          .orientation = {{1, 2}, {3, 4}},
          .splits_colours = true,
          .corner_level = 0,
          .gains = {1, 1, 1, 12, 24, 1},
          .blur = 0.03,
          .fade = 0.06};
}

}  // namespace bifovea::saliency
