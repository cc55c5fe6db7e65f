// What StereoPipeline does with `fill` and `confidence`, as plainly as it can be written: the rules
// of docs/reference/stereo-rules.md.
#pragma once

#include <bifovea/reference/semi_global.hpp>
#include <bifovea/stereo_pipeline.hpp>

namespace bifovea::reference {

struct Refined {
  Disparities disparities;
  HostImage<float> confidence;
};

/// For a rectified pair, so `parameters.rig` is not used.
Refined match_and_refine(const HostImage<Rgb>& left, const HostImage<Rgb>& right,
                         const StereoPipelineParameters& parameters);

HostImage<Rgb> in_colour(const Grey& grey);

/// The mean of the channels, in 16 bits.
using Levels = HostImage<std::uint16_t>;

/// Fills the holes of `known`. With a `second`, bolder match, it first drops false ones from it.
Disparities fill_along_edges(Disparities& known, const std::optional<Disparities>& second,
                             const HostImage<Rgb>& colours, const Levels& levels,
                             std::int16_t invalid);

/// `known` and `whole` are the map before and after any filling.
HostImage<float> confidence(const Disparities& known, const Disparities& whole, const Levels& left,
                            const Levels& right, std::int16_t invalid);

template <class Pixel>
Pixel clamped_pixel(const HostImage<Pixel>& image, int x, int y) {
  return image(std::clamp(x, 0, image.size().width - 1), std::clamp(y, 0, image.size().height - 1));
}

}  // namespace bifovea::reference
