#include <bifovea/reference/smoothing.hpp>

#include <cmath>

namespace bifovea::reference {
namespace {

int mirrored(int place, int length) {
  while (length > 1 && (place < 0 || place >= length))
    place = place < 0 ? -place : 2 * length - 2 - place;
  return length > 1 ? place : 0;
}

}  // namespace

Field field_of(Size size, const std::function<double(int x, int y)>& value) {
  Field field(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) field(x, y) = value(x, y);
  }
  return field;
}

Field correlate(const Field& image, const Field& kernel) {
  return field_of(image.size(), [&](int x, int y) {
    double sum = 0;
    for (int row = 0; row < kernel.size().height; ++row) {
      for (int column = 0; column < kernel.size().width; ++column) {
        sum += kernel(column, row) *
               image(mirrored(x + column - kernel.size().width / 2, image.size().width),
                     mirrored(y + row - kernel.size().height / 2, image.size().height));
      }
    }
    return sum;
  });
}

Field separable(const Field& image, const std::vector<float>& row_taps,
                const std::vector<float>& column_taps) {
  const Size size{static_cast<int>(row_taps.size()), static_cast<int>(column_taps.size())};
  return correlate(
      image, field_of(size, [&](int x, int y) { return double{row_taps[x]} * column_taps[y]; }));
}

double bilinear(const Field& field, double x, double y) {
  const auto at = [&](double column, double row) {
    return field(std::clamp(static_cast<int>(column), 0, field.size().width - 1),
                 std::clamp(static_cast<int>(row), 0, field.size().height - 1));
  };
  const double left = std::floor(x);
  const double top = std::floor(y);
  return std::lerp(std::lerp(at(left, top), at(left + 1, top), x - left),
                   std::lerp(at(left, top + 1), at(left + 1, top + 1), x - left), y - top);
}

Field resized(const Field& field, Size size) {
  return field_of(size, [&](int x, int y) {
    return bilinear(field, (x + 0.5) * field.size().width / size.width - 0.5,
                    (y + 0.5) * field.size().height / size.height - 0.5);
  });
}

Field reduce(const Field& image, bool centred) {
  const std::vector<float> taps{0.0625F, 0.25F, 0.375F, 0.25F, 0.0625F};
  const Field blurred = separable(image, taps, taps);
  const Size size{(image.size().width + 1) / 2, (image.size().height + 1) / 2};
  return centred ? resized(blurred, size)
                 : field_of(size, [&](int x, int y) { return blurred(2 * x, 2 * y); });
}

}  // namespace bifovea::reference
