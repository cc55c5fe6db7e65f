#include <bifovea/reference/refining.hpp>

#include <cmath>
#include <numeric>

#include "reference/cuts/colour_mixture.hpp"

namespace bifovea::reference {
namespace {

float log_misfit(const Levels& left, const Levels& right, int x, int y, int disparity) {
  std::array<int, 15> differences{};
  for (int i = 0; i < 15; ++i) {
    const int column = x + i % 5 - 2;
    const int row = y + i / 5 - 1;
    const int place = 16 * column - disparity;
    const int match = clamped_pixel(right, place >> 4, row) * (16 - (place & 15)) +
                      clamped_pixel(right, (place >> 4) + 1, row) * (place & 15);
    differences[i] = clamped_pixel(left, column, row) - match / 16;
  }
  const int mean = std::accumulate(differences.begin(), differences.end(), 0) / 15;
  int spread = 15 * 128;
  for (const int difference : differences) spread += std::abs(difference - mean);
  return logarithm(static_cast<float>(spread));
}

/// The sum of `measure` over a square lattice about a pixel.
float lattice_sum(const Disparities& map, int x, int y, int radius, int pitch,
                  const std::function<int(int)>& measure) {
  int sum = 0;
  for (int j = -radius; j <= radius; ++j) {
    for (int i = -radius; i <= radius; ++i)
      sum += measure(clamped_pixel(map, x + pitch * i, y + pitch * j));
  }
  return static_cast<float>(sum);
}

}  // namespace

HostImage<float> confidence(const Disparities& known, const Disparities& whole, const Levels& left,
                            const Levels& right, std::int16_t invalid) {
  HostImage<float> chances(whole.size());
  for (int y = 0; y < whole.size().height; ++y) {
    for (int x = 0; x < whole.size().width; ++x) {
      const int own = whole(x, y);
      if (own == invalid) continue;
      const auto is_hole = [&](int other) { return other == invalid ? 1 : 0; };
      const auto apart = [&](int other) {
        return other == invalid ? 0 : std::min(std::abs(other - own), 32);
      };
      const float rival = std::min(log_misfit(left, right, x, y, own - 24),
                                   log_misfit(left, right, x, y, own + 24));
      const float odds = 6.65F - lattice_sum(known, x, y, 3, 3, is_hole) * (2.7F / 49) -
                         lattice_sum(whole, x, y, 3, 3, apart) * (4.8F / (49 * 32)) -
                         lattice_sum(whole, x, y, 1, 2, apart) * (1.3F / (9 * 32)) -
                         1.02F * log_misfit(left, right, x, y, own) + 0.76F * rival;
      const float lesser = decay(std::abs(odds));
      chances(x, y) = (odds > 0 ? 1 : lesser) / (1 + lesser);
    }
  }
  return chances;
}

}  // namespace bifovea::reference
