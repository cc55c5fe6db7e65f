#include <bifovea/reference/stereo.hpp>

namespace bifovea::reference {
namespace {

int sobel(const Grey& image, int x, int y) {
  const auto [width, height] = image.size();
  if (x == 0 || x == width - 1 || (height % 2 == 1 && y == height - 1)) return 0;
  const auto slope = [&](int row) { return image(x + 1, row) - image(x - 1, row); };
  return slope(y == 0 ? 1 : y - 1) + 2 * slope(y) + slope(y == height - 1 ? height - 2 : y + 1);
}

int normalized(const Grey& image, int x, int y, int window) {
  const auto at = [&](int dx, int dy) -> int {
    return image(std::clamp(x + dx, 0, image.size().width - 1),
                 std::clamp(y + dy, 0, image.size().height - 1));
  };
  const int cross = 4 * at(0, 0) + at(-1, 0) + at(1, 0) + at(0, -1) + at(0, 1);
  int box = 0;
  for (int dy = -window / 2; dy <= window / 2; ++dy) {
    for (int dx = -window / 2; dx <= window / 2; ++dx) box += at(dx, dy);
  }
  const int eighth = window * window / 8;
  const int scale = (1024 + eighth) / (2 * eighth);
  return (cross * eighth * scale - box * scale) >> 10;
}

}  // namespace

Grey prefilter(const Grey& image, const BlockMatchParameters& parameters) {
  const int cap = parameters.prefilter_cap;
  Grey filtered(image.size());
  for (int y = 0; y < image.size().height; ++y) {
    for (int x = 0; x < image.size().width; ++x) {
      const int response = parameters.prefilter == Prefilter::x_sobel
                               ? sobel(image, x, y)
                               : normalized(image, x, y, parameters.prefilter_size);
      filtered(x, y) = static_cast<std::uint8_t>(std::clamp(response, -cap, cap) + cap);
    }
  }
  return filtered;
}

}  // namespace bifovea::reference
