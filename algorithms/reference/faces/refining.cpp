#include <bifovea/reference/refining.hpp>

#include <bifovea/reference/faces.hpp>

namespace bifovea::reference {
namespace {

Levels levels_of(const HostImage<Rgb>& colours) {
  Levels levels(colours.size());
  std::ranges::transform(colours.pixels(), levels.data(), [](Rgb colour) {
    return static_cast<std::uint16_t>((colour.red + colour.green + colour.blue) * 256 / 3);
  });
  return levels;
}

}  // namespace

Refined match_and_refine(const HostImage<Rgb>& left, const HostImage<Rgb>& right,
                         const StereoPipelineParameters& parameters) {
  const auto* paths = std::get_if<SemiGlobalParameters>(&parameters.method);
  const std::int16_t invalid =
      std::visit([](const auto& method) { return method.invalid(); }, parameters.method);
  Disparities known =
      paths != nullptr ? semi_global_match(grey_of(left), grey_of(right), *paths)
                       : block_match(grey_of(left), grey_of(right), std::get<0>(parameters.method));
  const Levels left_levels = levels_of(left);
  const Levels right_levels = levels_of(right);
  Disparities whole = known;
  if (parameters.fill) {
    std::optional<Disparities> second;
    if (paths != nullptr) {
      SemiGlobalParameters bold = *paths;
      bold.uniqueness = 0;
      bold.bits = 16;
      second = semi_global_match(left_levels, right_levels, bold);
    }
    whole = fill_along_edges(known, second, left, left_levels, invalid);
  }
  HostImage<float> chances = confidence(known, whole, left_levels, right_levels, invalid);
  for (std::size_t i = 0; i < whole.size().area(); ++i) {
    if (chances.pixels()[i] < parameters.min_confidence) whole.data()[i] = invalid;
  }
  return {std::move(whole), std::move(chances)};
}

HostImage<Rgb> in_colour(const Grey& grey) {
  HostImage<Rgb> colours(grey.size());
  std::ranges::transform(grey.pixels(), colours.data(), [](std::uint8_t level) {
    return Rgb{level, level, level};
  });
  return colours;
}

}  // namespace bifovea::reference
