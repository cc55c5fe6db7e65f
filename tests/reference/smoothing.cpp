#include "tests/reference/smoothing.hpp"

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

Field reduce(const Field& image) {
  const std::vector<float> taps{0.0625F, 0.25F, 0.375F, 0.25F, 0.0625F};
  const Field blurred = separable(image, taps, taps);
  return field_of({(image.size().width + 1) / 2, (image.size().height + 1) / 2},
                  [&](int x, int y) { return blurred(2 * x, 2 * y); });
}

}  // namespace bifovea::reference
