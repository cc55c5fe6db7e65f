#include <bifovea/reference/saliency_stages.hpp>

#include <cmath>
#include <numbers>
#include <numeric>

namespace bifovea::reference {
namespace {

double positive(double value) {
  return std::max(value, 0.0);
}

Field with_zero_mean_and_unit_energy(const Field& kernel) {
  const auto& taps = kernel.pixels();
  const double mean =
      std::accumulate(taps.begin(), taps.end(), 0.0) / static_cast<double>(taps.size());
  double energy = 0;
  for (const double tap : taps) energy += (tap - mean) * (tap - mean);
  return field_of(kernel.size(),
                  [&](int x, int y) { return (kernel(x, y) - mean) / std::sqrt(energy); });
}

bool is_peak(const Field& map, int column, int row) {
  for (int y = std::max(row - 1, 0); y < std::min(row + 2, map.size().height); ++y) {
    for (int x = std::max(column - 1, 0); x < std::min(column + 2, map.size().width); ++x) {
      const bool is_earlier = std::pair(y, x) < std::pair(row, column);
      if (is_earlier ? map(x, y) >= map(column, row) : map(x, y) > map(column, row)) return false;
    }
  }
  return true;
}

/// A Gaussian's mean of as much of the map as there is, out to `reach`.
Field spread(const Field& map, double sigma, int reach) {
  const auto along_rows_turned = [&](const Field& field) {
    return field_of({field.size().height, field.size().width}, [&](int row, int column) {
      double sum = 0;
      double weights = 0;
      for (int x = std::max(column - reach, 0);
           x <= std::min(column + reach, field.size().width - 1); ++x) {
        const double weight = std::exp(-std::pow((x - column) / sigma, 2) / 2);
        sum += weight * field(x, row);
        weights += weight;
      }
      return sum / weights;
    });
  };
  return along_rows_turned(along_rows_turned(map));
}

Field after_competing(const Field& map) {
  const int side = std::max(map.size().width, map.size().height);
  const Field near = spread(map, 0.02 * side, static_cast<int>(0.06 * side));
  const Field far = spread(map, 0.25 * side, side);
  const double most = std::ranges::max(map.pixels());
  return field_of(map.size(), [&](int x, int y) {
    return positive(map(x, y) + 0.25 * near(x, y) - 2.25 * far(x, y) - 0.02 * most);
  });
}

}  // namespace

std::array<Field, 3> hue_planes(const HostImage<Rgb>& photo) {
  const Field sums = field_of(photo.size(), [&](int x, int y) {
    return photo(x, y).red + photo(x, y).green + photo(x, y).blue;
  });
  const double brightest = std::ranges::max(sums.pixels());
  const auto opponents = [&](int x, int y) {
    const double scale = 10 * sums(x, y) > brightest ? 3 / sums(x, y) : 0;
    const double r = photo(x, y).red * scale;
    const double g = photo(x, y).green * scale;
    const double b = photo(x, y).blue * scale;
    return std::pair{positive(r - (g + b) / 2) - positive(g - (r + b) / 2),
                     positive(b - (r + g) / 2) - positive((r + g) / 2 - std::abs(r - g) / 2 - b)};
  };
  return {field_of(photo.size(), [&](int x, int y) { return sums(x, y) / 765; }),
          field_of(photo.size(), [&](int x, int y) { return opponents(x, y).first; }),
          field_of(photo.size(), [&](int x, int y) { return opponents(x, y).second; })};
}

std::array<Field, 3> linear_planes(const HostImage<Rgb>& photo, Size working) {
  const double width = static_cast<double>(photo.size().width) / working.width;
  const double height = static_cast<double>(photo.size().height) / working.height;
  const auto share = [](int place, int cell, double side) {
    return positive(std::min(place + 1.0, (cell + 1) * side) -
                    std::max<double>(place, cell * side)) /
           side;
  };
  const auto mixed = [&](double red, double green, double blue) {
    return field_of(working, [&](int column, int row) {
      double sum = 0;
      for (int y = static_cast<int>(row * height);
           y < photo.size().height && y < (row + 1) * height; ++y) {
        for (int x = static_cast<int>(column * width);
             x < photo.size().width && x < (column + 1) * width; ++x) {
          sum += share(x, column, width) * share(y, row, height) *
                 (red * photo(x, y).red + green * photo(x, y).green + blue * photo(x, y).blue);
        }
      }
      return sum / 255;
    });
  };
  return {mixed(1.0 / 3, 1.0 / 3, 1.0 / 3), mixed(1, -1, 0), mixed(-0.5, -0.5, 1)};
}

Field gabor_energy(const Field& image, int angle) {
  const double radians = angle * std::numbers::pi / 4;
  const auto response = [&](double phase) {
    const Field kernel = field_of({9, 9}, [&](int column, int row) {
      const double x = column - 4;
      const double y = row - 4;
      const double along = x * std::cos(radians) + y * std::sin(radians);
      return std::exp(-(x * x + y * y) * 9 / 98) *
             std::cos(2 * std::numbers::pi * along / 7 - phase);
    });
    return correlate(image, with_zero_mean_and_unit_energy(kernel));
  };
  const Field even = response(0);
  const Field odd = response(std::numbers::pi / 2);
  return field_of(image.size(),
                  [&](int x, int y) { return std::abs(even(x, y)) + std::abs(odd(x, y)); });
}

Field corner_energy(const Field& image) {
  const std::array all{gabor_energy(image, 0), gabor_energy(image, 1), gabor_energy(image, 2),
                       gabor_energy(image, 3)};
  return field_of(image.size(), [&](int x, int y) {
    return std::min({all[0](x, y), all[1](x, y), all[2](x, y), all[3](x, y)});
  });
}

Field contrast(const Field& centre, const Field& surround, int sign) {
  const Field enlarged = resized(surround, centre.size());
  return field_of(centre.size(), [&](int x, int y) {
    const double difference = centre(x, y) - enlarged(x, y);
    return sign == 0 ? std::abs(difference) : positive(sign * difference);
  });
}

Field normalised(const Field& map, int rounds, double least_margin) {
  const double least = std::ranges::min(map.pixels());
  const double range = std::ranges::max(map.pixels()) - least;
  if (range < 1e-5) return Field(map.size());
  Field stretched =
      field_of(map.size(), [&](int x, int y) { return 10 * (map(x, y) - least) / range; });
  for (int round = 0; round < rounds; ++round) stretched = after_competing(stretched);
  if (rounds > 0) return stretched;

  double sum = -10;
  int others = -1;
  for (int y = 0; y < map.size().height; ++y) {
    for (int x = 0; x < map.size().width; ++x) {
      if (stretched(x, y) < 1 || !is_peak(map, x, y)) continue;
      sum += stretched(x, y);
      ++others;
    }
  }
  const double margin = std::max(others > 0 ? 10 - sum / others : 10, least_margin);
  return field_of(map.size(), [&](int x, int y) { return stretched(x, y) * margin * margin; });
}

}  // namespace bifovea::reference
