#pragma once

#include "cutout/framing.hpp"
#include "cutout/level.hpp"

namespace bifovea::cutout {

/// The photo with its marks, and the sides of its pixels, at full size and reduced.
class Canvas {
 public:
  Canvas(const Device& device, Size size, int working_pixels);

  /// With no photo the old one stays; with no scribbles the marks are wiped.
  void fill(Queue& queue, const Image<Rgb>* photo, const Image<Mark>* scribbles) const;
  void paint(Queue& queue, const Stroke& stroke) const;

  [[nodiscard]] Level full(const Framing& framing) const;
  /// Brings the reduced canvas up to date, if there is one. Its sides stay.
  Level reduce(Queue& queue, const Framing& framing) const;
  /// Settles the full-size sides, but for a band along the reduced outline.
  void enlarge(Queue& queue, const Level& reduced, const Framing& framing) const;
  void write_mask(Queue& queue, const Framing& framing, const Image<std::uint8_t>& mask) const;

 private:
  Program program_;
  Kernel fill_, paint_, reduce_, enlarge_, write_mask_;
  Image<std::uint32_t> pixels_, reduced_pixels_;
  Image<std::uint8_t> sides_, reduced_sides_;
};

}  // namespace bifovea::cutout
