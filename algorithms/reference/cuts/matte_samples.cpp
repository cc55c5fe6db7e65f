#include "reference/cuts/matte_samples.hpp"

#include <bit>
#include <cmath>
#include <limits>

namespace bifovea::reference {
namespace {

using SamplePairs = HostImage<SamplePair>;

std::uint32_t squared_distance(Spot from, Spot to) {
  const auto square = [](int value) { return static_cast<std::uint32_t>(value * value); };
  return to.x < 0 ? ~0U : square(to.x - from.x) + square(to.y - from.y);
}

float distance_between(Spot from, Spot to) {
  return std::sqrt(static_cast<float>(squared_distance(from, to)));
}

std::uint32_t scrambled(std::uint32_t value) {
  value *= 0x9e3779b1U;
  value = (value ^ value >> 15) * 0x85ebca6bU;
  return value ^ value >> 13;
}

SamplePairs flooded(const MatteSamples& samples, const SamplePairs& from, int jump) {
  SamplePairs to(from.size());
  for (int y = 0; y < from.size().height; ++y) {
    for (int x = 0; x < from.size().width; ++x) {
      for (int i = 0; i < 18; ++i) {
        const Spot other = samples.near({x, y}, (i % 3 - 1) * jump, (i / 3 % 3 - 1) * jump);
        const Spot theirs = from(other.x, other.y)[i / 9];
        Spot& best = to(x, y)[i / 9];
        if (squared_distance({x, y}, theirs) < squared_distance({x, y}, best)) best = theirs;
      }
    }
  }
  return to;
}

SamplePair improved(const MatteSamples& samples, const SamplePairs& nearest, Spot spot, int round) {
  const SamplePair closest = nearest(spot.x, spot.y);
  const std::array distances{distance_between(spot, closest[0]),
                             distance_between(spot, closest[1])};
  SamplePair best;
  float least = std::numeric_limits<float>::infinity();
  const auto consider = [&](SamplePair pair) {
    const float cost = std::sqrt(samples.blend(spot, pair).misfit) +
                       3 / distances[0] * distance_between(spot, pair[0]) +
                       3 / distances[1] * distance_between(spot, pair[1]);
    if (cost < least) std::tie(least, best) = std::pair(cost, pair);
  };
  const int jump = 8 >> round % 4;
  for (const auto& [right, down] :
       {std::pair{0, 0}, {jump, 0}, {-jump, 0}, {0, jump}, {0, -jump}}) {
    const Spot other = samples.near(spot, right, down);
    const SamplePair known = nearest(other.x, other.y);
    if (squared_distance(other, known[0]) > 0 && squared_distance(other, known[1]) > 0)
      consider(samples.pairs(other.x, other.y));
  }
  for (int attempt = 0; attempt < 6; ++attempt) {
    const int side = attempt % 2;
    const std::uint32_t chance =
        scrambled(scrambled(spot.y * nearest.size().width + spot.x) + 16 * round + attempt);
    const int reach =
        std::min(static_cast<int>(distances[side]) * 4 + 16, 0x7fff) >> attempt / 2 * 2;
    const auto step = [&](std::uint32_t share) {
      return static_cast<int>(share * (2 * reach + 1) >> 16) - reach;
    };
    const Spot landing = samples.near(best[side], step(chance & 0xffff), step(chance >> 16));
    SamplePair pair = best;
    pair[side] = nearest(landing.x, landing.y)[side];
    consider(pair);
  }
  return best;
}

}  // namespace

MatteSamples::MatteSamples(const HostImage<Rgb>& given, const HostImage<std::uint8_t>& trimap)
    : photo(given), pairs(given.size()) {
  const auto [width, height] = photo.size();
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x)
      (trimap(x, y) % 255 == 0 ? pairs(x, y)[trimap(x, y) / 255] : unknown.emplace_back()) = {x, y};
  }
  for (auto jump = std::bit_floor<unsigned>(std::max(width, height)); jump > 0; jump /= 2)
    pairs = flooded(*this, pairs, static_cast<int>(jump));
  const SamplePairs nearest = pairs;
  for (int round = 0; round < 8; ++round) {
    SamplePairs next = pairs;
    for (const Spot spot : unknown) next(spot.x, spot.y) = improved(*this, nearest, spot, round);
    pairs = std::move(next);
  }
}

Spot MatteSamples::near(Spot spot, int right, int down) const {
  return {std::clamp(spot.x + right, 0, photo.size().width - 1),
          std::clamp(spot.y + down, 0, photo.size().height - 1)};
}

std::array<int, 3> MatteSamples::colour(Spot spot) const {
  const Rgb pixel = photo(spot.x, spot.y);
  return {pixel.red, pixel.green, pixel.blue};
}

Blend MatteSamples::blend(Spot spot, SamplePair pair) const {
  int along = 0, contrast = 0, away = 0;
  for (int c = 0; c < 3; ++c) {
    const int own = colour(spot)[c] - colour(pair[0])[c];
    const int whole = colour(pair[1])[c] - colour(pair[0])[c];
    along += own * whole;
    contrast += whole * whole;
    away += own * own;
  }
  const float alpha =
      static_cast<float>(std::clamp(along, 0, contrast + 1)) / static_cast<float>(contrast + 1);
  const float misfit = static_cast<float>(away) - alpha * (static_cast<float>(2 * along) -
                                                           alpha * static_cast<float>(contrast));
  return {alpha, std::max(misfit, 0.0F), static_cast<float>(contrast)};
}

}  // namespace bifovea::reference
