#pragma once

#include <span>

#include "tracking/box.hpp"

namespace bifovea::tracking {

/// An object's outline and colours: the foreground at 8x8 points of its box.
struct Look {
  static constexpr int side = 8;
  static constexpr int points = side * side;
  using Plane = std::array<float, points>;

  /// Beyond the frame nothing moves.
  static Look of(const Foreground& foreground, const Box& box);

  /// From 0 to 1 at each point, by colour alone.
  [[nodiscard]] Plane likeness(const Look& other) const;
  /// From 0 to 1, by the colours of its bands, which hardly change as an object turns.
  [[nodiscard]] double resemblance(const Look& other) const;
  /// Moves towards `seen` at each point by that point's rate.
  void learn(const Look& seen, const Plane& rates);

  Plane cover;  ///< From 0 to 1.
  std::array<Plane, 3> colour;
};

/// How much of each point of `box` the other boxes take, from 0 to 1.
Look::Plane taken_by(std::span<const Box> others, const Box& box);

float sum_of(const Look::Plane& plane);

}  // namespace bifovea::tracking
