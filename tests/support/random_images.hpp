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
  std::generate_n(image.data(), size.area(), [&] { return static_cast<Pixel>(random.word()); });
  return image;
}

}  // namespace bifovea::test
