// A rendered photo of an object, and energies made from it, the same on every machine.
#pragma once

#include <bifovea/graphcut.hpp>

namespace bifovea::bench {

struct CutScene {
  HostImage<Rgb> photo;
  HostImage<std::uint8_t> truth;  ///< 255 on the object.
  Rect box;
};

/// A lumpy, mottled object in warm colours on foliage.
CutScene render_cut_scene(Size size, int seed);

/// Unknown wherever the truth differs `reach` pixels to a side, above or below.
HostImage<std::uint8_t> scene_trimap(const CutScene& scene, int reach);

/// Weights from the photo's contrast, and seeds on a stroke within the object and a frame round
/// it. With `colour_costs`, every other pixel has a noisy cost from its colour.
GridEnergy scene_energy(const CutScene& scene, bool colour_costs);

}  // namespace bifovea::bench
