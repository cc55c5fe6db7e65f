// Pyramids and filters in double precision, each as one plain two-dimensional sum.
#pragma once

#include <bifovea/host_image.hpp>
#include <functional>

namespace bifovea::reference {

using Field = HostImage<double>;

Field field_of(Size size, const std::function<double(int x, int y)>& value);

template <class Pixel>
Field field_of(const HostImage<Pixel>& image) {
  return field_of(image.size(), [&](int x, int y) { return image(x, y); });
}

/// With a kernel of odd sides, and the image mirrored at its edges.
Field correlate(const Field& image, const Field& kernel);
Field separable(const Field& image, const std::vector<float>& row_taps,
                const std::vector<float>& column_taps);
/// Beyond the field, its edge repeats.
double bilinear(const Field& field, double x, double y);
Field resized(const Field& field, Size size);
/// The next level of a pyramid.
Field reduce(const Field& image, bool centred = true);

}  // namespace bifovea::reference
