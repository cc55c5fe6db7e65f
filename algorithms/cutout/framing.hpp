#pragma once

#include <bifovea/cutout.hpp>

namespace bifovea::cutout {

/// Which part of a photo is worked on, and how much it is reduced.
struct Framing {
  Framing(Size photo, const std::optional<Rect>& given_box, int working_pixels);

  Rect region;  ///< The box, and a band round it that shows the background nearest to the object.
  Rect box;     ///< Within the region.
  bool has_box;
  int factor = 1;
  Size reduced_size;
  Rect reduced_box;
  /// Beyond this is the first sample of background: the reduced box, or a little less if that
  /// leaves too few pixels out.
  Rect inner;
};

}  // namespace bifovea::cutout
