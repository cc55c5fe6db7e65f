#pragma once

#include <bifovea/scribbles.hpp>

namespace bifovea::io {

inline int squared_distance(Rgb a, Rgb b) {
  const auto square = [](int value) { return value * value; };
  return square(a.red - b.red) + square(a.green - b.green) + square(a.blue - b.blue);
}

/// A picture of strokes, and the ground that they were painted on: transparency, the photo, or a
/// flat colour, whichever shows most.
class PaintedSheet {
 public:
  /// Squared distances in RGB.
  static constexpr int near_a_stroke = 60 * 60;  ///< Takes in JPEG, and pure white and red.
  static constexpr int unchanged = 24 * 24;      ///< What saving again may do to bare ground.

  PaintedSheet(const Picture& painted, HostView<const Rgb> photo, const ScribbleColours& strokes);

  /// A quick test that passes over most pixels.
  [[nodiscard]] bool is_bare(int x, int y) const {
    if (alpha_(x, y) < half_opaque) return true;
    return is_over_photo_ ? colours_(x, y) == photo_(x, y) : colours_(x, y) == flat_ground_;
  }
  /// Nothing where the sheet is see-through.
  [[nodiscard]] std::optional<Rgb> colour(int x, int y) const {
    return alpha_(x, y) >= half_opaque ? std::optional(colours_(x, y)) : std::nullopt;
  }
  /// Nothing on transparency.
  [[nodiscard]] std::optional<Rgb> ground(int x, int y) const {
    return is_over_photo_ ? photo_(x, y) : flat_ground_;
  }

 private:
  static constexpr int half_opaque = 128;
  HostImage<Rgb> colours_;
  HostImage<std::uint8_t> alpha_;
  HostView<const Rgb> photo_;
  bool is_over_photo_ = false;
  std::optional<Rgb> flat_ground_;
};

}  // namespace bifovea::io
