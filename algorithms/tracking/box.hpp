#pragma once

#include <algorithm>
#include <array>
#include <bifovea/tracks.hpp>
#include <cmath>
#include <span>

namespace bifovea::tracking {

/// In pixels. Within these, no sum or product of a few boxes loses its meaning.
inline constexpr double farthest_place = 1 << 24;
inline constexpr double least_extent = 1e-6;

/// Its arrays have x and then y, so that a rule is written once for both.
struct Box {
  std::array<double, 2> low, high;

  static Box round(std::array<double, 2> centre, std::array<double, 2> extent) {
    return {{centre[0] - extent[0] / 2, centre[1] - extent[1] / 2},
            {centre[0] + extent[0] / 2, centre[1] + extent[1] / 2}};
  }
  template <class Placed>
  static Box of(const Placed& box) {
    return {{1.0 * box.x, 1.0 * box.y}, {1.0 * box.x + box.width, 1.0 * box.y + box.height}};
  }

  [[nodiscard]] double extent(int axis) const { return high[axis] - low[axis]; }
  [[nodiscard]] double centre(int axis) const { return (low[axis] + high[axis]) / 2; }
  [[nodiscard]] double area() const { return extent(0) * extent(1); }
  /// The length against which distances are judged.
  [[nodiscard]] double scale() const { return std::sqrt(area()); }

  [[nodiscard]] bool is_sound() const {
    return extent(0) >= least_extent && extent(1) >= least_extent &&
           std::min(low[0], low[1]) >= -farthest_place &&
           std::max(high[0], high[1]) <= farthest_place;
  }

  [[nodiscard]] Box centred_on(const Box& other) const {
    return moved(other.centre(0) - centre(0), other.centre(1) - centre(1));
  }
  [[nodiscard]] Box moved(double x, double y) const {
    return {{low[0] + x, low[1] + y}, {high[0] + x, high[1] + y}};
  }
  [[nodiscard]] Box grown(double margin) const {
    return {{low[0] - margin, low[1] - margin}, {high[0] + margin, high[1] + margin}};
  }
  [[nodiscard]] Box joined(const Box& other) const {
    return {{std::min(low[0], other.low[0]), std::min(low[1], other.low[1])},
            {std::max(high[0], other.high[0]), std::max(high[1], other.high[1])}};
  }
  [[nodiscard]] Box towards(const Box& other, double share) const {
    const auto mix = [share](double own, double theirs) { return own + share * (theirs - own); };
    return {{mix(low[0], other.low[0]), mix(low[1], other.low[1])},
            {mix(high[0], other.high[0]), mix(high[1], other.high[1])}};
  }

  [[nodiscard]] double shared_area(const Box& other) const {
    const auto along = [&](int axis) {
      return std::max(std::min(high[axis], other.high[axis]) - std::max(low[axis], other.low[axis]),
                      0.0);
    };
    return along(0) * along(1);
  }
  /// The intersection over the union.
  [[nodiscard]] double overlap(const Box& other) const {
    const double shared = shared_area(other);
    return shared / (area() + other.area() - shared);
  }
};

inline std::vector<Box> boxes_of(std::span<const Component> blobs) {
  std::vector<Box> boxes;
  boxes.reserve(blobs.size());
  for (const Component& blob : blobs) boxes.push_back(Box::of(blob.box));
  return boxes;
}

inline constexpr std::array axes{0, 1};

inline double squared(double value) {
  return value * value;
}

/// How many times the greater holds the lesser.
inline double ratio_of(double a, double b) {
  return std::max(a, b) / std::min(a, b);
}

}  // namespace bifovea::tracking
