#pragma once

#include "tracking/box.hpp"

namespace bifovea::tracking {

/// Where an object is, how large, and how it moves: a Kalman filter of steady speed on each axis.
/// Its noises go with the object's size and speed, so that it suits any picture and frame rate.
struct Course {
  struct Axis {
    double centre, speed, extent;
    double centre_variance, covariance, speed_variance;
  };

  static Course from(const Box& box) {
    Course course{};
    for (const int axis : axes) {
      course.along[axis] = {box.centre(axis),
                            0,
                            box.extent(axis),
                            squared(box_noise * box.scale()),
                            0,
                            squared(first_speed * box.scale())};
    }
    return course;
  }

  [[nodiscard]] Box box() const {
    return Box::round({along[0].centre, along[1].centre}, {along[0].extent, along[1].extent});
  }
  [[nodiscard]] double speed() const {
    return std::sqrt(squared(along[0].speed) + squared(along[1].speed));
  }

  void move_to(const Box& box) {
    for (const int axis : axes) {
      along[axis].centre = box.centre(axis);
      along[axis].extent = box.extent(axis);
    }
  }

  void advance() {
    const double push = squared(least_push * box().scale() + push_for_speed * speed());
    for (Axis& axis : along) {
      axis.centre += axis.speed;
      axis.centre_variance += 2 * axis.covariance + axis.speed_variance + push / 4;
      axis.covariance += axis.speed_variance + push / 2;
      axis.speed_variance += push;
    }
  }

  /// `doubt` multiplies the usual error of a box.
  void correct(const Box& seen, double doubt) {
    const double noise = squared(doubt * box_noise * box().scale());
    for (const int i : axes) {
      Axis& axis = along[i];
      const double error = seen.centre(i) - axis.centre, total = axis.centre_variance + noise;
      axis.centre += error * axis.centre_variance / total;
      axis.speed += error * axis.covariance / total;
      axis.speed_variance -= squared(axis.covariance) / total;
      axis.covariance *= noise / total;
      axis.centre_variance *= noise / total;
    }
  }

  /// The standard deviation of where the next box's centre will be.
  [[nodiscard]] double spread(int axis) const {
    return std::sqrt(along[axis].centre_variance + squared(box_noise) * box().area());
  }
  /// The squared Mahalanobis distance of a box's centre.
  [[nodiscard]] double surprise(const Box& seen) const {
    return squared((seen.centre(0) - along[0].centre) / spread(0)) +
           squared((seen.centre(1) - along[1].centre) / spread(1));
  }

  // As shares of the box's scale, and for a frame.
  static constexpr double box_noise = 0.08;
  static constexpr double first_speed = 0.3;
  static constexpr double least_push = 0.005;
  static constexpr double push_for_speed = 0.1;  ///< This one, of its speed.

  std::array<Axis, 2> along;
};

}  // namespace bifovea::tracking
