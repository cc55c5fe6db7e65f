#pragma once

#include <optional>

#include "tracking/box.hpp"

namespace bifovea::tracking {

/// The size to expect of an object at each place in the picture, learnt from those that passed.
/// Things of one height on flat ground have a height in pixels that is a plane over the picture.
class SizeMap {
 public:
  struct Usual {
    Box box;
    double area;  ///< Of its mask.
  };

  void learn(const Box& box, double area, Size frame);
  /// After a frame's learning.
  void fit();

  /// Round this box's centre. Nothing while too little has been seen.
  [[nodiscard]] std::optional<Usual> usual_at(const Box& box, Size frame) const;
  /// For one that was read from a file.
  [[nodiscard]] bool is_sound() const;

 private:
  using Terms = std::array<double, 3>;

  static Terms terms_of(const Box& box, Size frame);

  std::array<Terms, 3> moments_{};
  Terms sums_{}, plane_{};
  double boxes_seen_ = 0;
  double width_ = 0, area_ = 0;  ///< For a height of 1.
};

}  // namespace bifovea::tracking
