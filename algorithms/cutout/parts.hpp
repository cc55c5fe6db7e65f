#pragma once

#include <bifovea/labeling.hpp>

#include "cutout/level.hpp"

namespace bifovea::cutout {

/// Changes the sides of whole connected parts of a level.
class Parts {
 public:
  Parts(const Device& device, Size size);

  [[nodiscard]] Size size() const { return mask_.size(); }

  /// Drops each unmarked part of the object, unless colours like the object's link it to a mark and
  /// it lies clear of the rim. `sink` is that of the last cut.
  void keep_marked(Queue& queue, const Level& level, const Image<std::int32_t>& sink);
  /// Those of up to a fiftieth of the object, or less with less than the usual smoothness.
  void fill_holes(Queue& queue, const Level& level, int smoothness);

 private:
  void number(Queue& queue, const Image<std::uint8_t>& mask);

  Program program_;
  Kernel mask_plausible_ = program_.kernel("mask_plausible");
  Kernel mask_background_ = program_.kernel("mask_background");
  Kernel clear_ = program_.kernel("clear_tallies");
  Kernel touch_ = program_.kernel("touch_parts");
  Kernel drop_ = program_.kernel("drop_unmarked_parts");
  Kernel measure_ = program_.kernel("measure_holes");
  Kernel fill_ = program_.kernel("fill_holes");
  Grid grid_;
  Labeler labeler_;
  Image<std::uint8_t> mask_;
  Image<std::int32_t> parts_;
  Buffer<std::uint32_t> tallies_, unnumbered_;
};

}  // namespace bifovea::cutout
