#pragma once

#include <bifovea/program.hpp>

namespace bifovea {

/// For a kernel with an item for each pixel and a row of groups for each row.
inline Grid pixel_grid(const Kernel& kernel, Size size) {
  return {detail::divide_up(size.width, kernel.group_size()), size.height};
}

}  // namespace bifovea
