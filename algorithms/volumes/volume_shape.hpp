#pragma once

#include <bifovea/volumes.hpp>

namespace bifovea::volumes {

/// Throws a ParameterError that names what is out of range.
inline ArrayShape checked_shape(ElementType element, Size size, int depth) {
  const ArrayShape shape{{element}, size, depth};
  shape.validate();
  detail::require_range("a volume's voxels", static_cast<long long>(size.area()) * depth, 1,
                        max_volume_voxels);
  return shape;
}

}  // namespace bifovea::volumes
