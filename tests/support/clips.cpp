#include "tests/support/clips.hpp"

#include <bifovea/internal/samples.hpp>

#include "tests/support/random_images.hpp"

namespace bifovea::test {
namespace {

int scene_value(Size size, int x, int y, int channel, int number) {
  const int ground = samples::texture(3 * x, 3 * y, channel) / 2 + 40;
  const auto covers = [&](int left, int top) {
    return x >= left && x < left + 12 && y >= top && y < top + 12;
  };
  const int span = size.width + 12;
  if (covers(2 * number % span, 8)) return 230 - 60 * channel + x % 3 * 5;
  if (covers(std::min(number, 20) + 10, size.height / 2 + 6)) return 20 + 100 * channel;
  if (covers(3 * number % span, size.height / 2 - 6)) return ground * 3 / 4;
  if (covers(size.width - 10, 8)) return samples::lattice_value(number % 7, channel, 0);
  return covers(size.width - 4, size.height - 2) ? 0 : ground;
}

}  // namespace

Samples busy_frame(FrameFormat format, int number) {
  Random random(number);
  const int shake = number % 11 == 7 ? 2 : 0;
  const int gain = number < 25 ? 16 : number < 32 ? 20 : number < 40 ? 30 : 14;
  const int unit = 1 << (format.bits - 8);
  Samples samples;
  for (int y = 0; y < format.size.height; ++y) {
    for (int x = 0; x < format.size.width; ++x) {
      for (int c = 0; c < format.channels; ++c) {
        const int value =
            scene_value(format.size, x + 6 + shake, y + 6 - shake, c, number) * gain / 16;
        samples.push_back(
            value == 0 ? 0 : std::min(value * unit + random.between(0, 5 * unit), 256 * unit - 1));
      }
    }
  }
  return samples;
}

HostImage<std::uint8_t> scene_with(Size size, const std::vector<Rect>& squares) {
  HostImage<std::uint8_t> image = noise(size, 1);
  std::transform(image.data(), image.data() + size.area(), image.data(),
                 [](int value) { return 60 + value / 8; });
  for (const Rect& square : squares) {
    for (int y = square.y; y < square.bottom(); ++y)
      std::fill_n(&image(square.x, y), square.width, 220);
  }
  return image;
}

}  // namespace bifovea::test
