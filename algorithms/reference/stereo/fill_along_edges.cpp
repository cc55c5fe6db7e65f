#include <bifovea/reference/refining.hpp>

#include <cmath>
#include <map>
#include <numbers>

namespace bifovea::reference {
namespace {

constexpr int clearly_nearer = 24;

struct Hole {
  int x, y;
};

/// The weight that each disparity has.
using Ballots = std::map<int, int>;

std::int16_t weighted_median(const Ballots& ballots) {
  int total = 0;
  for (const auto& [disparity, weight] : ballots) total += weight;
  auto ballot = ballots.begin();
  for (int below = ballot->second; 2 * below < total; below += ballot->second) ++ballot;
  return static_cast<std::int16_t>(ballot->first);
}

int likeness_at(int distance) {
  return std::max((16 - distance % 8) * 1024 >> std::min(distance / 8, 31), 1);
}

int channels_apart(Rgb a, Rgb b) {
  return std::abs(a.red - b.red) + std::abs(a.green - b.green) + std::abs(a.blue - b.blue);
}

bool is_blank(const Levels& levels, int x, int y) {
  std::array<int, 25> near{};
  for (int i = 0; i < 25; ++i) near[i] = clamped_pixel(levels, x + i % 5 - 2, y + i / 5 - 2);
  return std::ranges::max(near) - std::ranges::min(near) < 8 * 256;
}

void drop_false_edge_matches(Disparities& known, std::int16_t invalid) {
  const Disparities bridged = fill_disparities(known, invalid);
  for (int y = 0; y < known.size().height; ++y) {
    for (int x = 0; x < known.size().width; ++x) {
      Ballots column;
      for (int i = -4; i <= 4; ++i) ++column[clamped_pixel(bridged, x, y + 12 * i)];
      const int usual = weighted_median(column);
      if (usual > disparity_scale * x && usual > known(x, y) + 4 * clearly_nearer)
        known(x, y) = invalid;
    }
  }
}

std::int16_t by_rays(const Disparities& known, const HostImage<Rgb>& colours, Hole hole, int guess,
                     std::int16_t invalid) {
  const auto [width, height] = known.size();
  Ballots ballots{{guess, likeness_at(0) / 10}};
  for (int ray = 0; ray < 16; ++ray) {
    const auto across = static_cast<int>(std::lround(16 * std::cos(ray * std::numbers::pi / 8)));
    const auto down = static_cast<int>(std::lround(16 * std::sin(ray * std::numbers::pi / 8)));
    for (int length = 1; length < 300; length += 1 + length / 16) {
      const int x = hole.x + ((across * length + 8) >> 4);
      const int y = hole.y + ((down * length + 8) >> 4);
      if (x < 0 || y < 0 || x >= width || y >= height) break;
      if (known(x, y) == invalid) continue;
      const int apart = channels_apart(colours(hole.x, hole.y), colours(x, y));
      const int weight = likeness_at(apart * 9 / 16) * 60 / (60 + length);
      ballots[known(x, y)] += known(x, y) > guess + clearly_nearer ? weight / 16 : weight;
      break;
    }
  }
  return weighted_median(ballots);
}

std::int16_t settled(const Disparities& guesses, const HostImage<Rgb>& colours, int x, int y) {
  Ballots ballots;
  for (int row = y - 8; row <= y + 8; row += 2) {
    for (int column = x - 8; column <= x + 8; column += 2) {
      ballots[clamped_pixel(guesses, column, row)] +=
          likeness_at(channels_apart(colours(x, y), clamped_pixel(colours, column, row)));
    }
  }
  return weighted_median(ballots);
}

}  // namespace

Disparities fill_along_edges(Disparities& known, const std::optional<Disparities>& second,
                             const HostImage<Rgb>& colours, const Levels& levels,
                             std::int16_t invalid) {
  if (second) drop_false_edge_matches(known, invalid);
  std::vector<Hole> holes;
  for (int y = 0; y < known.size().height; ++y) {
    for (int x = 0; x < known.size().width; ++x) {
      if (known(x, y) == invalid) holes.push_back({x, y});
    }
  }
  Disparities guesses = known;
  for (const auto [x, y] : holes) {
    if (second && is_blank(levels, x, y)) guesses(x, y) = (*second)(x, y);
  }
  guesses = fill_disparities(guesses, invalid);
  for (const auto [x, y] : holes) {
    if (!is_blank(levels, x, y))
      guesses(x, y) = by_rays(known, colours, {x, y}, guesses(x, y), invalid);
  }
  Disparities filled = known;
  for (const auto [x, y] : holes) filled(x, y) = settled(guesses, colours, x, y);
  return filled;
}

}  // namespace bifovea::reference
