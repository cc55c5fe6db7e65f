// What the filters share: how an image and its border are described to their kernels.
#pragma once

#include "core/border.hpp"

namespace bifovea::filters {

/// The longest side of a box, a structuring element or a convolution's kernel. The sum of so many
/// bytes fits 16 bits, and that of a square of 16-bit levels fits 32.
inline constexpr int widest_window = 255;

/// Enqueues a filter from the first array into the second.
using Pass = std::function<void(Queue&, const DeviceArray&, const DeviceArray&)>;

Operation::Launcher launcher_of(Pass pass);

/// For Operation::results: the input's shape, once the border has been checked.
inline std::vector<ArrayShape> like_input(const Operation::Job& job) {
  border_of(job);
  return {job.input()};
}

/// As kernels_cl/filters/source.h takes it.
struct Source {
  Source(const ArrayShape& shape, const Border& border);

  int width, height, channels;
  int element;
  int rule;
  std::uint32_t fill;
};

/// The kernels take every array as bytes, so that one program serves several element types.
inline DeviceArray as_bytes(const DeviceArray& array) {
  return {array.region(), {ElementType::u8, 1}};
}

inline int row_length(const ArrayShape& shape) {
  return shape.size.width * shape.pixel.channels;
}

/// What a rank filter looks for.
enum class Extreme { least, greatest };

/// The `flip` of kernels_cl/filters/keys.h, with which that extreme has the least key.
std::uint32_t key_flip(ElementType element, Extreme extreme = Extreme::least);

}  // namespace bifovea::filters
