#include <bifovea/faces.hpp>
#include <limits>

namespace bifovea {

using detail::concat;
using detail::require_range;

void FaceParameters::validate() const {
  const bool scale_is_usable = scale >= 1.001 && scale <= 16;
  if (!scale_is_usable) {
    throw ParameterError(concat("the scale must be from 1.001 to 16, not ", scale));
  }
  require_range("the number of neighbors", neighbors, 0, std::numeric_limits<int>::max());
  if (min_size) {
    require_range("the minimum width", min_size->width, 1, max_image_side);
    require_range("the minimum height", min_size->height, 1, max_image_side);
  }
  if (max_size) {
    require_range("the maximum width", max_size->width, 1, max_image_side);
    require_range("the maximum height", max_size->height, 1, max_image_side);
  }
  if (min_size && max_size &&
      (min_size->width > max_size->width || min_size->height > max_size->height)) {
    throw ParameterError(
        concat("the minimum size, ", *min_size, ", exceeds the maximum size, ", *max_size));
  }
}

}  // namespace bifovea
