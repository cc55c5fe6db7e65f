#include <bifovea/morphology.hpp>
#include <cmath>

namespace bifovea {

Element rectangle_element(Size size) {
  return Element(size, 1);
}

Element cross_element(Size size) {
  Element element(size);
  for (int y = 0; y < size.height; ++y) element(size.width / 2, y) = 1;
  std::fill_n(&element(0, size.height / 2), size.width, 1);
  return element;
}

Element ellipse_element(Size size) {
  Element element(size);
  const int centre = size.width / 2;
  const int radius = size.height / 2;
  const double per_square = radius == 0 ? 0 : 1.0 / (radius * radius);
  for (int y = 0; y < size.height; ++y) {
    const double reach = centre * std::sqrt(y * (2 * radius - y) * per_square);
    const int half = static_cast<int>(std::nearbyint(reach));
    for (int x = centre - half; x <= std::min(centre + half, size.width - 1); ++x)
      element(x, y) = 1;
  }
  return element;
}

}  // namespace bifovea
