#include <bifovea/reference/semi_global.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <vector>

namespace bifovea::reference {
namespace {

using WideGrey = HostImage<std::uint16_t>;

template <class Pixel>
int clamped(const HostImage<Pixel>& image, int x, int y) {
  return image(std::clamp(x, 0, image.size().width - 1), std::clamp(y, 0, image.size().height - 1));
}

HostImage<std::uint32_t> describe(const WideGrey& image, int fine_bits) {
  HostImage<std::uint32_t> descriptors(image.size());
  for (int y = 0; y < image.size().height; ++y) {
    for (int x = 0; x < image.size().width; ++x) {
      const auto at = [&](int i, int j) { return clamped(image, x + i, y + j); };
      const auto add = [&](bool bit) { descriptors(x, y) = 2 * descriptors(x, y) + (bit ? 1 : 0); };
      const auto add_sides = [&](int difference, int levels) {
        const double threshold = levels == 0 ? 0 : (levels + 0.5) * (1 << fine_bits);
        add(difference > threshold);
        add(difference < -threshold);
      };
      for (int j = -1; j <= 1; ++j) {
        for (int i = -2; i <= 2; ++i) {
          if (i != 0 || j != 0) add(at(i, j) > at(0, 0));
        }
      }
      for (const int i : {-4, 4}) add_sides(at(i, 0) - at(0, 0), 1);
      for (const int levels : {0, 1, 2, 3, 5, 8, 12}) add_sides(at(1, 0) - at(-1, 0), levels);
    }
  }
  return descriptors;
}

/// A number for each pixel and candidate.
class Volume {
 public:
  Volume(Size size, int candidates)
      : width_(size.width), candidates_(candidates), values_(size.area() * candidates_) {}

  std::span<std::uint16_t> at(int x, int y) {
    return std::span(values_).subspan((y * width_ + x) * candidates_, candidates_);
  }

 private:
  std::size_t width_;
  std::size_t candidates_;
  std::vector<std::uint16_t> values_;
};

Volume match_costs(const WideGrey& left, const WideGrey& right, int fine_bits,
                   const SemiGlobalParameters& parameters) {
  const auto ours = describe(left, fine_bits);
  const auto theirs = describe(right, fine_bits);
  Volume costs(left.size(), parameters.disparities);
  for (int y = 0; y < left.size().height; ++y) {
    for (int x = 0; x < left.size().width; ++x) {
      for (int i = 0; i < parameters.disparities; ++i) {
        const int column = std::clamp(x - parameters.min_disparity - i, 0, left.size().width - 1);
        costs.at(x, y)[i] =
            static_cast<std::uint16_t>(std::popcount(ours(x, y) ^ theirs(column, y)));
      }
    }
  }
  return costs;
}

/// Adds to the sums what the paths in direction (dx, dy) cost beyond each pixel's own match.
void add_direction(int dx, int dy, const WideGrey& left, int fine_bits,
                   const SemiGlobalParameters& parameters, Volume& costs, Volume& sums) {
  const auto [width, height] = left.size();
  const int last = parameters.disparities - 1;
  const auto grey = [&](int x, int y) { return std::min(left(x, y) >> fine_bits, 255); };
  Volume two_rows({width, 2}, parameters.disparities);
  for (int y = dy < 0 ? height - 1 : 0; y >= 0 && y < height; y += dy < 0 ? -1 : 1) {
    for (int x = dx < 0 ? width - 1 : 0; x >= 0 && x < width; x += dx < 0 ? -1 : 1) {
      const auto path = two_rows.at(x, y % 2);
      std::ranges::copy(costs.at(x, y), path.begin());
      if (x - dx < 0 || x - dx >= width || y - dy < 0 || y - dy >= height) continue;

      const auto before = two_rows.at(x - dx, (y - dy) % 2);
      const int least = std::ranges::min(before);
      const int change = std::abs(grey(x, y) - grey(x - dx, y - dy));
      const int p2 = std::max(parameters.p1, parameters.p2 * 6 / (6 + change));
      for (int i = 0; i <= last; ++i) {
        const int neighbour = std::min(before[std::max(i - 1, 0)], before[std::min(i + 1, last)]);
        const int extra = std::min({int{before[i]}, neighbour + parameters.p1, least + p2}) - least;
        path[i] += extra;
        sums.at(x, y)[i] += extra;
      }
    }
  }
}

struct Winner {
  int candidate, sum, disparity;
  bool ambiguous;
};

Winner find_winner(std::span<const std::uint16_t> sums, const SemiGlobalParameters& parameters) {
  const int best = static_cast<int>(std::ranges::min_element(sums) - sums.begin());
  Winner winner{best, sums[best], disparity_scale * (parameters.min_disparity + best), false};
  for (int i = 0; i < parameters.disparities && parameters.uniqueness > 0; ++i) {
    if (std::abs(i - best) > 1 && 100 * sums[i] <= (100 + parameters.uniqueness) * winner.sum) {
      winner.ambiguous = true;
    }
  }
  if (parameters.sub_pixel && best > 0 && best < parameters.disparities - 1) {
    const int rise = std::max(sums[best - 1], sums[best + 1]) - winner.sum;
    winner.disparity +=
        static_cast<int>(std::lround(8.0 * (sums[best - 1] - sums[best + 1]) / rise));
  }
  return winner;
}

std::int16_t median_around(const Disparities& image, int x, int y) {
  std::array<int, 9> values{};
  for (int i = 0; i < 9; ++i) values[i] = clamped(image, x + i % 3 - 1, y + i / 3 - 1);
  std::ranges::sort(values);
  return static_cast<std::int16_t>(values[4]);
}

/// Whether each pixel of a row keeps its winner.
std::vector<bool> check_row(const std::vector<Winner>& row,
                            const SemiGlobalParameters& parameters) {
  const int width = static_cast<int>(row.size());
  const auto column_of = [&](int x) { return x - parameters.min_disparity - row[x].candidate; };
  std::vector<std::pair<int, int>> claims(width, {std::numeric_limits<int>::max(), 0});
  for (int x = 0; x < width; ++x) {
    if (column_of(x) < 0 || column_of(x) >= width) continue;
    claims[column_of(x)] = std::min(claims[column_of(x)], {row[x].sum, row[x].candidate});
  }
  std::vector<bool> kept(width);
  for (int x = 0; x < width; ++x) {
    if (row[x].ambiguous || column_of(x) < 2 || column_of(x) >= width - 2) continue;
    kept[x] =
        parameters.left_right_check < 0 ||
        std::abs(claims[column_of(x)].second - row[x].candidate) <= parameters.left_right_check;
  }
  return kept;
}

Disparities match_samples(const WideGrey& left, const WideGrey& right, int fine_bits,
                          const SemiGlobalParameters& parameters) {
  const auto [width, height] = left.size();
  Volume costs = match_costs(left, right, fine_bits, parameters);
  Volume sums = costs;
  for (int dy = -1; dy <= 1; ++dy) {
    for (int dx = -1; dx <= 1; ++dx) {
      if ((dx == 0 && dy == 0) || (dx != 0 && dy != 0 && parameters.paths == 4)) continue;
      add_direction(dx, dy, left, fine_bits, parameters, costs, sums);
    }
  }

  Disparities unchecked(left.size());
  std::vector<std::vector<bool>> kept;
  for (int y = 0; y < height; ++y) {
    std::vector<Winner> row;
    for (int x = 0; x < width; ++x) {
      row.push_back(find_winner(sums.at(x, y), parameters));
      unchecked(x, y) = static_cast<std::int16_t>(row.back().disparity);
    }
    kept.push_back(check_row(row, parameters));
  }

  Disparities result(left.size(), parameters.invalid());
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      if (!kept[y][x]) continue;
      result(x, y) = parameters.median ? median_around(unchecked, x, y) : unchecked(x, y);
    }
  }
  if (parameters.speckle_size > 0) {
    remove_speckles(result, parameters.speckle_size, parameters.speckle_range,
                    parameters.invalid());
  }
  return result;
}

WideGrey widened(const Grey& image) {
  WideGrey samples(image.size());
  std::ranges::copy(image.pixels(), &samples(0, 0));
  return samples;
}

}  // namespace

Disparities semi_global_match(const Grey& left, const Grey& right,
                              const SemiGlobalParameters& parameters) {
  return match_samples(widened(left), widened(right), 0, parameters);
}

Disparities semi_global_match(const WideGrey& left, const WideGrey& right,
                              const SemiGlobalParameters& parameters) {
  return match_samples(left, right, parameters.bits - 8, parameters);
}

}  // namespace bifovea::reference
