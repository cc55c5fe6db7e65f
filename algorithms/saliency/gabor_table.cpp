#include "saliency/gabor_table.hpp"

#include <cmath>
#include <numbers>

#include <bifovea/internal/exact_maths.hpp>

namespace bifovea::saliency {
namespace {

constexpr int radius = 4;
constexpr double envelope_sigma = 7.0 / 3;
constexpr double frequency = 2 * std::numbers::pi / 7;
constexpr double slanted_frequency = frequency / std::numbers::sqrt2;

double envelope(int x) {
  return exact::exponential(-x * x / (2 * envelope_sigma * envelope_sigma));
}

void append_gains(std::vector<float>& table, double frequency_x, double frequency_y) {
  constexpr int count = (2 * radius + 1) * (2 * radius + 1);
  double even_sum = 0;
  double even_squares = 0;
  double odd_squares = 0;
  for (int y = -radius; y <= radius; ++y) {
    for (int x = -radius; x <= radius; ++x) {
      const double phase = frequency_x * x + frequency_y * y;
      const double weight = envelope(x) * envelope(y);
      even_sum += weight * exact::cosine(phase);
      even_squares += exact::square(weight * exact::cosine(phase));
      odd_squares += exact::square(weight * exact::sine(phase));
    }
  }
  for (const double gain :
       {even_sum / count, 1 / std::sqrt(even_squares - even_sum * even_sum / count),
        1 / std::sqrt(odd_squares)}) {
    table.push_back(static_cast<float>(gain));
  }
}

}  // namespace

std::vector<float> gabor_table() {
  std::vector<float> table;
  const auto append = [&](const auto& wave) {
    for (int x = 0; x <= radius; ++x) table.push_back(static_cast<float>(envelope(x) * wave(x)));
  };
  append([](int) { return 1; });
  for (const double rate : {frequency, slanted_frequency}) {
    append([&](int x) { return exact::cosine(rate * x); });
    append([&](int x) { return exact::sine(rate * x); });
  }
  append_gains(table, frequency, 0);
  append_gains(table, slanted_frequency, slanted_frequency);
  return table;
}

}  // namespace bifovea::saliency
