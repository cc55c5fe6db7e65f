#include <cmath>

#include "reference/cuts/colour_mixture.hpp"
#include "reference/cuts/matte_samples.hpp"

namespace bifovea::reference {
namespace {

constexpr int own_weight = 12;

struct MatteRow {
  Spot spot;
  std::array<float, 25> weights = {};
  float scale = 0, residual = 0, product = 0;
};

float flushed(float value) {
  return std::abs(value) < 1.0e-12F ? 0 : value;
}

std::int64_t fixed_point(float term) {
  return static_cast<std::int64_t>(std::clamp(term, -0x1p20F, 0x1p20F) * 0x1p32F);
}

float ratio_of(std::int64_t a, std::int64_t b) {
  const auto by_halves = [](std::int64_t value) {
    return static_cast<float>(value >> 32) * 0x1p32F + static_cast<float>(value & 0xffffffff);
  };
  return by_halves(a) / by_halves(b);
}

/// The window's corner lies `right` and `down` from the corner of the row's 5x5.
void add_window(const MatteSamples& samples, MatteRow& row, int right, int down) {
  const auto colour = [&](int i) {
    return samples.colour({row.spot.x + right - 2 + i % 3, row.spot.y + down - 2 + i / 3});
  };
  std::array<int, 3> sums{};
  for (int i = 0; i < 27; ++i) sums[i % 3] += colour(i / 3)[i % 3];
  const auto spread = [&](int a, int b) {
    int products = 0;
    for (int i = 0; i < 9; ++i) products += colour(i)[a] * colour(i)[b];
    return static_cast<float>(9 * products - sums[a] * sums[b]) + (a == b ? 2.5F : 0);
  };
  const float per_red = 1 / spread(0, 0);
  const float green_on_red = spread(1, 0) * per_red, blue_on_red = spread(2, 0) * per_red;
  const float per_green = 1 / (spread(1, 1) - green_on_red * spread(1, 0));
  const float shared = spread(2, 1) - blue_on_red * spread(1, 0),
              blue_on_green = shared * per_green;
  const float per_blue = 1 / (spread(2, 2) - blue_on_red * spread(2, 0) - blue_on_green * shared);
  const auto offset = [&](std::array<int, 3> levels) {
    const auto from_mean = [&](int c) { return static_cast<float>(9 * levels[c] - sums[c]); };
    const float green = from_mean(1) - green_on_red * from_mean(0);
    return std::array{from_mean(0), green,
                      from_mean(2) - blue_on_red * from_mean(0) - blue_on_green * green};
  };
  const std::array own = offset(samples.colour(row.spot));
  for (int i = 0; i < 9; ++i) {
    const std::array other = offset(colour(i));
    const float likeness = 1 + own[0] * other[0] * per_red + own[1] * other[1] * per_green +
                           own[2] * other[2] * per_blue;
    row.weights[(down + i / 3) * 5 + right + i % 3] += likeness * (1 / 9.0F);
  }
}

float laplacian(const MatteSamples& samples, const MatteRow& row, const HostImage<float>& plane) {
  float sum = 0;
  for (int i = 0; i < 25; ++i) {
    const Spot other = samples.near(row.spot, i % 5 - 2, i / 5 - 2);
    sum += row.weights[i] * (plane(row.spot.x, row.spot.y) - plane(other.x, other.y));
  }
  return sum;
}

MatteRow row_of(const MatteSamples& samples, const HostImage<float>& alphas, Spot spot) {
  MatteRow row{spot};
  float roughness = 0;
  for (int i = 0; i < 9; ++i) {
    const Spot other = samples.near(spot, i % 3 - 1, i / 3 - 1);
    const float apart = alphas(other.x, other.y) - alphas(spot.x, spot.y);
    roughness += apart * apart;
    const int left = spot.x + i % 3 - 2, top = spot.y + i / 3 - 2;
    if (left >= 0 && top >= 0 && left + 3 <= alphas.size().width && top + 3 <= alphas.size().height)
      add_window(samples, row, i % 3, i / 3);
  }
  const Blend blend = samples.blend(spot, samples.pairs(spot.x, spot.y));
  const float contrast = blend.contrast * blend.contrast;
  const float trust = 1.0e-4F + 0.03F * decay(blend.misfit / 32) * (contrast / (contrast + 400)) *
                                    (1 - 3.6F * blend.alpha * (1 - blend.alpha));
  row.weights[own_weight] = trust / (1 + 10 * roughness);
  float diagonal = 0;
  for (const float weight : row.weights) diagonal += weight;
  row.scale = 1 / std::max(diagonal, 1.0e-4F);
  row.residual = flushed(-laplacian(samples, row, alphas));
  return row;
}

void descend(const MatteSamples& samples, std::vector<MatteRow>& rows, HostImage<float>& alphas) {
  HostImage<float> directions(alphas.size());
  std::int64_t before = 0;
  for (int step = 0; step < 128; ++step) {
    std::int64_t left = 0, curvature = 0;
    for (const MatteRow& row : rows) left += fixed_point(row.residual * row.residual * row.scale);
    if (left <= 430 * std::ssize(rows)) return;
    const float kept = step == 0 ? 0 : ratio_of(left, before);
    before = left;
    for (const MatteRow& row : rows) {
      float& direction = directions(row.spot.x, row.spot.y);
      direction = flushed(row.residual * row.scale + kept * direction);
    }
    for (MatteRow& row : rows) {
      const float direction = directions(row.spot.x, row.spot.y);
      row.product =
          flushed(laplacian(samples, row, directions) + row.weights[own_weight] * direction);
      curvature += fixed_point(direction * row.product);
    }
    if (curvature <= 0) return;
    for (MatteRow& row : rows) {
      alphas(row.spot.x, row.spot.y) +=
          ratio_of(left, curvature) * directions(row.spot.x, row.spot.y);
      row.residual = flushed(row.residual - ratio_of(left, curvature) * row.product);
    }
  }
}

std::uint8_t object_level(const MatteSamples& samples, Spot spot, int channel, int alpha) {
  std::array<int, 2> sums{};
  for (int i = 0; i < 50; ++i) {
    const Spot other = samples.near(spot, i % 5 - 2, i / 5 % 5 - 2);
    sums[i / 25] += samples.colour(samples.pairs(other.x, other.y)[i / 25])[channel];
  }
  const int rest = 255 - alpha;
  const int left_over = 25 * 255 * samples.colour(spot)[channel] - alpha * sums[1] - rest * sums[0];
  return static_cast<std::uint8_t>(
      std::clamp((sums[1] + alpha * left_over / (alpha * alpha + rest * rest) + 12) / 25, 0, 255));
}

}  // namespace

Matte matte(const HostImage<Rgb>& photo, const HostImage<std::uint8_t>& trimap) {
  const MatteSamples samples(photo, trimap);
  Matte found{HostImage<float>(photo.size()), decltype(Matte::foreground)(photo.size())};
  std::ranges::transform(trimap.pixels(), found.alpha.data(),
                         [](int given) { return given == 255 ? 1.0F : 0.0F; });
  for (const Spot spot : samples.unknown) {
    const float sampled = samples.blend(spot, samples.pairs(spot.x, spot.y)).alpha;
    found.alpha(spot.x, spot.y) = std::clamp((sampled - 0.5F) * 1.3F + 0.5F, 0.0F, 1.0F);
  }
  std::vector<MatteRow> rows;
  rows.reserve(samples.unknown.size());
  for (const Spot spot : samples.unknown) rows.push_back(row_of(samples, found.alpha, spot));
  descend(samples, rows, found.alpha);

  for (std::size_t i = 0; i < photo.size().area(); ++i) {
    float& alpha = found.alpha.data()[i];
    alpha = alpha > 0 ? std::min(alpha, 1.0F) : 0;
    const auto [red, green, blue] = photo.pixels()[i];
    found.foreground.data()[i] = {red, green, blue,
                                  static_cast<std::uint8_t>(std::floor(alpha * 255 + 0.5F))};
  }
  for (const Spot spot : samples.unknown) {
    auto& pixel = found.foreground(spot.x, spot.y);
    for (int c = 0; c < 3; ++c) pixel[c] = object_level(samples, spot, c, pixel[3]);
  }
  return found;
}

}  // namespace bifovea::reference
