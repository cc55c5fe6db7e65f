#include "tracking/look.hpp"

#include <cstring>
#include <numeric>

namespace bifovea::tracking {
namespace {

/// The difference, summed over the channels, at which two colours have nothing in common.
constexpr double unlike_colours = 120;

using Row = std::array<float, Look::side>;

/// The places of a box's points along an axis, from `origin` and in `units` for a pixel.
Row points_along(const Box& box, int axis, double origin, double units) {
  const auto step = static_cast<float>(box.extent(axis) * units / Look::side);
  const auto first = static_cast<float>((box.low[axis] - origin) * units) + step / 2;
  Row places;
  for (int i = 0; i < Look::side; ++i) places[i] = first + static_cast<float>(i) * step;
  return places;
}

/// As std::max(value, 0), in a form that a compiler does side by side.
float positive_part(float value) {
  return (value + std::abs(value)) / 2;
}

}  // namespace

Look Look::of(const Foreground& foreground, const Box& box) {
  const auto [width, height] = foreground.cells.size();
  const double per_pixel = 1.0 / foreground.cell_side;
  const Row across = points_along(box, 0, 0, per_pixel), down = points_along(box, 1, 0, per_pixel);
  std::array<int, side> columns;
  std::array<std::uint32_t, side> kept;
  for (int i = 0; i < side; ++i) {
    const bool is_inside = across[i] >= 0 && across[i] < static_cast<float>(width);
    columns[i] = is_inside ? static_cast<int>(across[i]) : 0;
    kept[i] = is_inside ? UINT32_MAX : 0;
  }
  std::array<std::uint32_t, points> words{};
  for (int row = 0; row < side; ++row) {
    if (!(down[row] >= 0 && down[row] < static_cast<float>(height))) continue;
    const Foreground::Cell* cells = foreground.cells.row(static_cast<int>(down[row]));
    for (int i = 0; i < side; ++i) {
      std::uint32_t word = 0;
      std::memcpy(&word, cells + columns[i], sizeof(word));
      words[row * side + i] = word & kept[i];
    }
  }
  Look look;
  for (int i = 0; i < points; ++i) {
    const auto byte = [&](int at) {
      return static_cast<float>(static_cast<int>(words[i] >> 8 * at & 255));
    };
    look.colour[0][i] = byte(0);
    look.colour[1][i] = byte(1);
    look.colour[2][i] = byte(2);
    look.cover[i] = byte(3) * (1.0F / 255);
  }
  return look;
}

Look::Plane Look::likeness(const Look& other) const {
  Plane alike;
  const float scale = 1 / static_cast<float>(unlike_colours);
  for (int i = 0; i < points; ++i) {
    const float apart = std::abs(colour[0][i] - other.colour[0][i]) +
                        std::abs(colour[1][i] - other.colour[1][i]) +
                        std::abs(colour[2][i] - other.colour[2][i]);
    alike[i] = positive_part(1 - apart * scale);
  }
  return alike;
}

double Look::resemblance(const Look& other) const {
  const auto band_colour = [](const Look& look, int row) {
    std::array<double, 4> sums{};
    for (int i = row * side; i < (row + 1) * side; ++i) {
      for (int channel = 0; channel < 3; ++channel)
        sums[channel] += look.cover[i] * look.colour[channel][i];
      sums[3] += look.cover[i];
    }
    return sums;
  };
  double alike = 0, weights = 0;
  for (int row = 0; row < side; ++row) {
    const auto own = band_colour(*this, row), theirs = band_colour(other, row);
    const double weight = std::min(own[3], theirs[3]);
    if (weight <= 0) continue;
    double apart = 0;
    for (int channel = 0; channel < 3; ++channel)
      apart += std::abs(own[channel] / own[3] - theirs[channel] / theirs[3]);
    alike += weight * std::max(1 - apart / unlike_colours, 0.0);
    weights += weight;
  }
  return weights > 0 ? alike / weights : 0;
}

void Look::learn(const Look& seen, const Plane& rates) {
  Plane colour_rates;
  for (int i = 0; i < points; ++i) {
    // A colour counts for as much as it covers. The constant keeps the floats normal.
    const float added = rates[i] * seen.cover[i];
    cover[i] = cover[i] * (1 - rates[i]) + added + 1e-6F;
    colour_rates[i] = added / cover[i];
  }
  for (int channel = 0; channel < 3; ++channel) {
    for (int i = 0; i < points; ++i)
      colour[channel][i] +=
          colour_rates[i] * (seen.colour[channel][i] + 1e-6F - colour[channel][i]);
  }
}

Look::Plane taken_by(std::span<const Box> others, const Box& box) {
  Look::Plane free;
  free.fill(1);
  for (const Box& other : others) {
    // An object seldom fills its box to the sides.
    std::array<Row, 2> depths;
    for (const int axis : axes) {
      const float steepness = axis == 0 ? 4 : 8;
      const Row places =
          points_along(box, axis, other.centre(axis), steepness / other.extent(axis));
      for (int i = 0; i < Look::side; ++i) {
        const float depth = steepness / 2 - std::abs(places[i]) + 0.25F;
        depths[axis][i] = positive_part(depth) - positive_part(depth - 1);
      }
    }
    for (int row = 0; row < Look::side; ++row) {
      for (int i = 0; i < Look::side; ++i)
        free[row * Look::side + i] *= 1 - depths[0][i] * depths[1][row];
    }
  }
  for (float& share : free) share = 1 - share;
  return free;
}

// In a fixed order that a compiler can still do side by side.
float sum_of(const Look::Plane& plane) {
  std::array<float, Look::side> columns{};
  for (int row = 0; row < Look::side; ++row) {
    for (int i = 0; i < Look::side; ++i) columns[i] += plane[row * Look::side + i];
  }
  return std::accumulate(columns.begin(), columns.end(), 0.0F);
}

}  // namespace bifovea::tracking
