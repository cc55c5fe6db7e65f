#include <cstdlib>
#include <map>

#include <bifovea/reference/stereo.hpp>

namespace bifovea::reference {

void check_left_right(Matches& matches, const BlockMatchParameters& parameters) {
  struct Claim {
    std::uint32_t cost;
    int value;
  };
  const int width = matches.disparities.size().width;
  const int first = std::max(parameters.max_disparity() + 1, 0);
  const int end = std::min(width, width + parameters.min_disparity);

  for (int y = 0; y < matches.disparities.size().height; ++y) {
    std::map<int, Claim> claims;
    for (int x = first; x < end; ++x) {
      const Claim claim{matches.costs(x, y), matches.disparities(x, y)};
      if (claim.value == parameters.invalid()) continue;
      const int column = x - ((claim.value + 8) >> 4);
      if (!claims.contains(column) || claim.cost < claims[column].cost) claims[column] = claim;
    }
    for (int x = first; x < end; ++x) {
      const int value = matches.disparities(x, y);
      const auto contradicts = [&](int column) {
        return claims.contains(column) &&
               std::abs(claims[column].value - value) > 16LL * parameters.left_right_check;
      };
      if (contradicts(x - (value >> 4)) && contradicts(x - ((value + 15) >> 4))) {
        matches.disparities(x, y) = parameters.invalid();
      }
    }
  }
}

}  // namespace bifovea::reference
