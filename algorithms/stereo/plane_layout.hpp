#pragma once

#include <bifovea/stereo.hpp>

namespace bifovea::stereo {

/// Which pixels are matched, and how the prefiltered planes lie around them.
/// kernels_cl/stereo/prefilter.cl and match_job.h describe the planes.
struct PlaneLayout {
  PlaneLayout(Size image_size, const BlockMatchParameters& parameters);

  [[nodiscard]] int row_words() const { return left_words + right_words; }
  [[nodiscard]] std::size_t words() const {
    return static_cast<std::size_t>(row_words()) * (size.height + 1);
  }

  Size size;
  Rect valid;
  Rect matched;  ///< `valid`, and the margins that vote in a left-right check.
  int left_x;    ///< The image column at which each part of the planes starts.
  int right_x;
  int left_words;
  int right_words;
  int first_free;  ///< The plane columns between which OpenCV does not clamp.
  int last_free;
};

}  // namespace bifovea::stereo
