// The samples of a matte, with floats in the order that the kernels use.
#pragma once

#include <bifovea/reference/matting.hpp>

namespace bifovea::reference {

struct Spot {
  int x = -1, y = -1;
};

/// In the background, and in the object.
using SamplePair = std::array<Spot, 2>;

struct Blend {
  float alpha, misfit, contrast;
};

struct MatteSamples {
  MatteSamples(const HostImage<Rgb>& given, const HostImage<std::uint8_t>& trimap);

  [[nodiscard]] Spot near(Spot spot, int right, int down) const;
  [[nodiscard]] std::array<int, 3> colour(Spot spot) const;
  [[nodiscard]] Blend blend(Spot spot, SamplePair pair) const;

  const HostImage<Rgb>& photo;
  std::vector<Spot> unknown;
  HostImage<SamplePair> pairs;  ///< A known pixel has the nearest.
};

}  // namespace bifovea::reference
