#include "reference/cuts/colour_mixture.hpp"

#include <algorithm>
#include <cmath>

namespace bifovea::reference {
namespace {

using Vector = std::array<float, 3>;
using Matrix = std::array<Vector, 3>;

std::array<std::int64_t, 3> channels(Rgb colour) {
  return {colour.red, colour.green, colour.blue};
}

/// Mean and covariance, cut to steps of 1/256.
std::pair<Vector, Matrix> moments(const std::vector<Rgb>& colours) {
  const std::int64_t count = std::ssize(colours);
  const auto sum = [&](const auto& term) {
    std::int64_t total = 0;
    for (const Rgb colour : colours) total += term(channels(colour));
    return total;
  };
  Vector mean{};
  Matrix spread{};
  for (int a = 0; a < 3; ++a) {
    const std::int64_t sum_a = sum([&](const auto& pixel) { return pixel[a]; });
    const std::int64_t mean_steps = sum_a * 256 / count;
    mean[a] = static_cast<float>(mean_steps) / 256;
    for (int b = 0; b < 3; ++b) {
      const std::int64_t sum_b = sum([&](const auto& pixel) { return pixel[b]; });
      const std::int64_t sum_ab = sum([&](const auto& pixel) { return pixel[a] * pixel[b]; });
      const std::int64_t steps = (count * sum_ab - sum_a * sum_b) * 256 / (count * count);
      spread[a][b] = static_cast<float>(steps) / 256 + (a == b ? 4.0F : 0.0F);
    }
  }
  return {mean, spread};
}

ColourMixture::Gaussian gaussian_of(const Vector& mean, const Matrix& spread, float share) {
  const float green_on_red = spread[1][0] * (1 / spread[0][0]);
  const float blue_on_red = spread[2][0] * (1 / spread[0][0]);
  const float green = spread[1][1] - green_on_red * spread[1][0];
  const float cross = spread[2][1] - blue_on_red * spread[1][0];
  const float blue_on_green = cross * (1 / green);
  const float blue = spread[2][2] - blue_on_red * spread[2][0] - blue_on_green * cross;
  return {mean,
          {green_on_red, blue_on_red, blue_on_green},
          {0.5F / spread[0][0], 0.5F / green, 0.5F / blue},
          0.5F * logarithm(spread[0][0] * green * blue) - logarithm(share)};
}

Vector widest_axis(const Matrix& spread) {
  Vector axis{1, 0.75F, 0.5F};
  for (int step = 0; step < 12; ++step) {
    Vector next{};
    for (int a = 0; a < 3; ++a)
      next[a] = spread[a][0] * axis[0] + spread[a][1] * axis[1] + spread[a][2] * axis[2];
    const float scale =
        1 / std::max({1.0F, std::abs(next[0]), std::abs(next[1]), std::abs(next[2])});
    for (int a = 0; a < 3; ++a) axis[a] = next[a] * scale;
  }
  return axis;
}

}  // namespace

float logarithm(float value) {
  int exponent = 0;
  const float x = 2 * std::frexp(value, &exponent) - 1;
  return static_cast<float>(exponent - 1) * 0.693147F +
         (((-0.0548628F * x + 0.216410F) * x - 0.464070F) * x + 0.995427F) * x;
}

float decay(float value) {
  float whole = 0;
  const float x = std::modf(std::min(value, 20.0F) * 1.442695F, &whole);
  return std::ldexp(((-0.0394881F * x + 0.230602F) * x - 0.691079F) * x + 1,
                    -static_cast<int>(whole));
}

std::pair<float, std::size_t> ColourMixture::match(Rgb colour) const {
  std::pair<float, std::size_t> best{1e9F, 0};
  for (std::size_t i = 0; i < gaussians_.size(); ++i) {
    const auto& [mean, below, weight, offset] = gaussians_[i];
    const float red = static_cast<float>(colour.red) - mean[0];
    const float green = static_cast<float>(colour.green) - mean[1] - below[0] * red;
    const float blue =
        static_cast<float>(colour.blue) - mean[2] - below[1] * red - below[2] * green;
    best = std::min(
        best,
        {offset + weight[0] * red * red + weight[1] * green * green + weight[2] * blue * blue, i});
  }
  return best;
}

void ColourMixture::fit(const std::vector<Rgb>& colours, bool split) {
  std::vector<std::vector<Rgb>> members(std::max<std::size_t>(gaussians_.size(), 1));
  for (const Rgb colour : colours) members[match(colour).second].push_back(colour);
  gaussians_.clear();
  for (const std::vector<Rgb>& own : members) {
    if (own.empty()) continue;
    const auto [mean, spread] = moments(own);
    const float share = static_cast<float>(own.size()) / static_cast<float>(colours.size());
    const Vector axis = widest_axis(spread);
    for (const float sign : split ? std::vector{-1.0F, 1.0F} : std::vector{0.0F}) {
      const Vector moved{mean[0] + sign * axis[0], mean[1] + sign * axis[1],
                         mean[2] + sign * axis[2]};
      gaussians_.push_back(gaussian_of(moved, spread, share));
    }
  }
}

void ColourMixture::grow(const std::vector<Rgb>& colours) {
  gaussians_.clear();
  for (const bool split : {true, true, true, false}) fit(colours, split);
}

void ColourMixture::update(const std::vector<Rgb>& colours) {
  if (!colours.empty()) fit(colours, false);
}

}  // namespace bifovea::reference
