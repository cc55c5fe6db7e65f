#pragma once

#include <bifovea/program.hpp>

namespace bifovea {

/// For a kernel with an item for each pixel and a row of groups for each row.
inline Grid pixel_grid(const Kernel& kernel, Size size) {
  return {detail::divide_up(size.width, kernel.group_size()), size.height};
}

/// The same for each slice of an array.
inline Grid pixel_grid(const Kernel& kernel, const ArrayShape& shape) {
  return {detail::divide_up(shape.size.width, kernel.group_size()), shape.size.height, shape.depth};
}

/// For a kernel with an item for each channel of each pixel.
inline Grid element_grid(const Kernel& kernel, const ArrayShape& shape) {
  const int across = shape.size.width * shape.pixel.channels;
  return {detail::divide_up(across, kernel.group_size()), shape.size.height, shape.depth};
}

}  // namespace bifovea
