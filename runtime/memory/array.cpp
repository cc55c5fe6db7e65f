#include <bifovea/array.hpp>

namespace bifovea {
namespace {

std::size_t checked_host_bytes(const ArrayShape& shape) {
  shape.validate();
  return shape.row_bytes() * shape.size.height * shape.depth;
}

}  // namespace

HostArray::HostArray(const ArrayShape& shape) : shape_(shape), bytes_(checked_host_bytes(shape)) {}

std::size_t HostArray::start_of(int z) const {
  detail::require_range("the slice", z, 0, shape_.depth - 1);
  return shape_.row_bytes() * shape_.size.height * z;
}

DeviceArray::DeviceArray(const Device& device, const ArrayShape& shape) : pixel_(shape.pixel) {
  shape.validate();
  region_ = detail::allocate_image(device, shape.size, pixel_.bytes(), detail::Placement::device,
                                   shape.depth);
}

ArrayShape DeviceArray::shape() const {
  return {pixel_,
          {static_cast<int>(region_.row_bytes / pixel_.bytes()), static_cast<int>(region_.rows)},
          static_cast<int>(region_.depth)};
}

DeviceArray DeviceArray::slices(int first, int count) const {
  const int depth = shape().depth;
  detail::require_range("the first slice", first, 0, depth - 1);
  detail::require_range("the number of slices", count, 1, depth - first);
  detail::Region part = region_;
  part.offset += first * part.slice_pitch;
  part.depth = count;
  return {part, pixel_};
}

DeviceArray DeviceArray::view(Rect rect) const {
  detail::checked_inside(rect, shape().size, "a view");
  detail::Region part = region_;
  part.offset += rect.y * part.pitch + rect.x * pixel_.bytes();
  part.row_bytes = rect.width * pixel_.bytes();
  part.rows = rect.height;
  return {part, pixel_};
}

void DeviceArray::require_image(PixelType wanted) const {
  detail::require_pixel_type(pixel_, wanted);
  if (region_.depth != 1) {
    throw ParameterError(detail::concat("the array is ", shape(), "; pick one with slices()"));
  }
}

}  // namespace bifovea
