#include "measuring/ranks.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace bifovea::measuring {

std::int64_t least_rank_above(double level, ElementType element, bool or_equal) {
  if (!holds_floats(element)) {
    const double least = or_equal ? std::ceil(level) : std::floor(level) + 1;
    return static_cast<std::int64_t>(std::clamp(least, -0x1p31, 0x1p31));
  }
  const auto nearest = static_cast<float>(level);
  const int size = std::bit_cast<int>(std::abs(nearest));
  const bool is_enough = or_equal ? nearest >= level : nearest > level;
  return (std::signbit(nearest) ? -size : size) + (is_enough ? 0 : 1);
}

double value_of_rank(int rank, ElementType element) {
  if (!holds_floats(element)) return rank;
  return rank < 0 ? -std::bit_cast<float>(-rank) : std::bit_cast<float>(rank);
}

}  // namespace bifovea::measuring
