// All that differs between the two models.
#pragma once

#include <array>
#include <bifovea/saliency.hpp>

namespace bifovea::saliency {

enum Plane { intensity, red_green, blue_yellow, flicker };

inline constexpr std::size_t channel_count = 6;

/// What N() takes the highest peak to stand above the others by, at least, out of 10. A thing that
/// moves has two equal edges of flicker, which would otherwise cancel.
constexpr float least_margin(SaliencyChannel channel) {
  return channel == SaliencyChannel::flicker ? 7 : 0;
}

/// Each centre level is compared with the levels this many above it.
struct Scales {
  std::vector<int> centres;
  std::vector<int> distances;
};

struct Recipe {
  Size working;   ///< Level 0.
  bool uses_hue;  ///< Colour is taken relative to intensity.
  int levels;
  int map_level;  ///< Of the conspicuity maps.
  Scales contrast;
  Scales orientation;
  /// Redder and greener than the surround are two maps, and so are bluer and yellower.
  bool splits_colours;
  int corner_level;
  std::array<float, channel_count> gains;  ///< In the order of SaliencyChannel.
  double blur;                             ///< As shares of the map's mean side.
  double fade;
};

Recipe recipe_for(SaliencyModel model, Size photo);

}  // namespace bifovea::saliency
