#include <ostream>

#include <bifovea/error.hpp>
#include <bifovea/geometry.hpp>

namespace bifovea {

std::ostream& operator<<(std::ostream& out, Size size) {
  return out << size.width << 'x' << size.height;
}

std::ostream& operator<<(std::ostream& out, Rect rect) {
  return out << rect.size() << " at " << rect.x << ',' << rect.y;
}

namespace detail {

Size checked_image_size(Size size) {
  if (size.width < 1 || size.height < 1 || size.width > max_image_side ||
      size.height > max_image_side || size.area() > max_image_pixels) {
    throw ParameterError(concat("an image cannot be ", size, ": sides go from 1 to ",
                                max_image_side, ", with at most ", max_image_pixels, " pixels"));
  }
  return size;
}

Rect checked_inside(Rect rect, Size size, const char* what) {
  if (rect.empty() || rect.x < 0 || rect.y < 0 || rect.width > size.width - rect.x ||
      rect.height > size.height - rect.y) {
    throw ParameterError(concat(what, " of ", rect, " does not lie in an image of ", size));
  }
  return rect;
}

void require_size(const char* what, Size actual, Size expected) {
  if (actual != expected) {
    throw ParameterError(concat(what, " is ", actual, " but must be ", expected));
  }
}

}  // namespace detail
}  // namespace bifovea
