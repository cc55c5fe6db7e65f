#include <cmath>

#include <bifovea/reference/faces.hpp>

namespace bifovea::reference {
namespace {

struct Between {
  int near, far;
  int far_weight;
};

Between locate(int i, int from, int to) {
  const double step = 1 / (static_cast<double>(to) / from);
  const double position = std::clamp((i + 0.5) * step - 0.5, 0.0, from - 1.0);
  const int near = static_cast<int>(position);
  return {near, std::min(near + 1, from - 1),
          static_cast<int>(std::lrint(256 * (position - near)))};
}

}  // namespace

HostImage<std::uint8_t> grey_of(const HostImage<Rgb>& colour) {
  HostImage<std::uint8_t> grey(colour.size());
  std::transform(colour.pixels().begin(), colour.pixels().end(), grey.data(), [](Rgb pixel) {
    return (9798 * pixel.red + 19235 * pixel.green + 3735 * pixel.blue + 16384) >> 15;
  });
  return grey;
}

HostImage<std::uint8_t> resize(const HostImage<std::uint8_t>& image, Size size) {
  HostImage<std::uint8_t> resized(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const Between u = locate(x, image.size().width, size.width);
      const Between v = locate(y, image.size().height, size.height);
      const auto along = [&](int row) {
        return image(u.near, row) * (256 - u.far_weight) + image(u.far, row) * u.far_weight;
      };
      resized(x, y) = static_cast<std::uint8_t>(
          (along(v.near) * (256 - v.far_weight) + along(v.far) * v.far_weight + 32768) >> 16);
    }
  }
  return resized;
}

Integrals integrate(const HostImage<std::uint8_t>& image) {
  const auto [width, height] = image.size();
  const Size size{width + 1, height + 1};
  Integrals tables{HostImage<std::uint32_t>(size), HostImage<std::uint64_t>(size),
                   HostImage<std::uint32_t>(size)};
  auto& [sums, squares, tilted] = tables;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const std::uint32_t pixel = image(x, y);
      sums(x + 1, y + 1) = pixel + sums(x, y + 1) + sums(x + 1, y) - sums(x, y);
      squares(x + 1, y + 1) = pixel * pixel + squares(x, y + 1) + squares(x + 1, y) - squares(x, y);
    }
  }
  // A triangle is the one above it and its own two sides.
  for (int y = 0; y < height; ++y) {
    for (int apex = -1; apex < width; ++apex) {
      std::uint32_t sum = tilted(apex + 1, y) + (apex >= 0 ? image(apex, y) : 0);
      for (int up = 1; up <= y; ++up) {
        if (apex - up >= 0) sum += image(apex - up, y - up);
        if (apex + up < width) sum += image(apex + up, y - up);
      }
      tilted(apex + 1, y + 1) = sum;
    }
  }
  return tables;
}

}  // namespace bifovea::reference
