#pragma once

#include <random>

#include <bifovea/host_image.hpp>

namespace bifovea::test {

/// Seeded, and the same with every standard library, unlike the standard distributions.
class Random {
 public:
  explicit Random(unsigned seed) : engine_(seed) {}

  std::uint32_t word() { return static_cast<std::uint32_t>(engine_()); }
  int between(int lowest, int highest) {
    return lowest + static_cast<int>(word() % (highest - lowest + 1U));
  }
  bool one_in(int chances) { return between(1, chances) == 1; }

 private:
  std::mt19937 engine_;
};

template <class Pixel = std::uint8_t>
HostImage<Pixel> noise(Size size, unsigned seed) {
  Random random(seed);
  HostImage<Pixel> image(size);
  std::generate_n(image.data(), size.area(), [&] {
    if constexpr (std::is_arithmetic_v<Pixel>) {
      return static_cast<Pixel>(random.word());
    } else {
      const auto sample = [&] { return static_cast<decltype(Pixel::red)>(random.word()); };
      return Pixel{sample(), sample(), sample()};
    }
  });
  return image;
}

/// Squares of `cell` pixels, each set to some value but 0 with this chance.
inline HostImage<std::uint8_t> random_mask(Size size, int percent, int cell, unsigned seed) {
  const auto cells = noise<std::uint16_t>(size, seed);
  HostImage<std::uint8_t> mask(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const int value = cells(x / cell, y / cell);
      if (value % 100 < percent) mask(x, y) = static_cast<std::uint8_t>(1 + value / 258);
    }
  }
  return mask;
}

}  // namespace bifovea::test
