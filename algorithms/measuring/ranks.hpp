// The host's side of kernels_cl/measuring/ranks.h, by which one kernel reads any element type.
#pragma once

#include <bifovea/program.hpp>

namespace bifovea::measuring {

struct Layout {
  explicit Layout(const ArrayShape& shape)
      : width(shape.size.width),
        height(shape.size.height),
        channels(shape.pixel.channels),
        type(shape.pixel.element == ElementType::boolean ? 0
                                                         : static_cast<int>(shape.pixel.element)) {}

  /// For work that treats all channels alike: as if they were more columns.
  [[nodiscard]] Layout flattened() const {
    Layout flat = *this;
    flat.width *= channels;
    flat.channels = 1;
    return flat;
  }

  int width, height, channels, type;
};

inline DeviceArray bytes_of(const DeviceArray& array) {
  return {array.region(), {ElementType::u8}};
}

inline Grid patch_grid(const Layout& layout, int depth) {
  return {detail::divide_up(layout.width, 256) * layout.channels,
          detail::divide_up(layout.height, 32), depth};
}

inline bool holds_floats(ElementType element) {
  return kind_of(element) == 'f';
}

inline constexpr int rank_of_infinity = 0x7f800000;

/// The rank of the least element that is above the level, or with `or_equal` not below it. It may
/// lie beyond the ranks of the type.
std::int64_t least_rank_above(double level, ElementType element, bool or_equal = false);

double value_of_rank(int rank, ElementType element);

}  // namespace bifovea::measuring
