#include <cstdlib>
#include <map>

#include <bifovea/reference/stereo.hpp>

namespace bifovea::reference {
namespace {

using Parameters = BlockMatchParameters;
using CostByDisparity = std::map<int, std::int64_t>;

CostByDisparity costs_at(const Grey& left, const Grey& right, int x, int y, const Parameters& p) {
  const int width = left.size().width;
  const int radius = p.block / 2;
  CostByDisparity costs;
  for (int d = p.min_disparity; d <= p.max_disparity(); ++d) {
    int cost = 0;
    for (int u = x - radius; u <= x + radius; ++u) {
      const int left_x = std::clamp(u, 0, width - 1);
      const int right_x =
          std::clamp(u - p.max_disparity(), 0, width - p.disparities) + p.max_disparity() - d;
      for (int v = y - radius; v <= y + radius; ++v) {
        cost += std::abs(left(left_x, v) - right(right_x, v));
      }
    }
    costs[d] = cost;
  }
  return costs;
}

int texture_at(const Grey& left, int x, int y, const Parameters& p) {
  int texture = 0;
  for (int v = y - p.block / 2; v <= y + p.block / 2; ++v) {
    for (int u = x - p.block / 2; u <= x + p.block / 2; ++u) {
      texture += std::abs(left(std::clamp(u, 0, left.size().width - 1), v) - p.prefilter_cap);
    }
  }
  return texture;
}

int winner_of(const CostByDisparity& costs) {
  int winner = costs.begin()->first;
  for (const auto& [d, cost] : costs) {
    if (cost <= costs.at(winner)) winner = d;
  }
  return winner;
}

bool is_unique(const CostByDisparity& costs, int winner, int uniqueness) {
  const std::int64_t limit = costs.at(winner) + costs.at(winner) * uniqueness / 100;
  return uniqueness == 0 || std::none_of(costs.begin(), costs.end(), [&](const auto& entry) {
           return std::abs(entry.first - winner) > 1 && entry.second <= limit;
         });
}

std::int16_t refined(const CostByDisparity& costs, int winner) {
  std::int64_t fraction = 0;
  if (costs.contains(winner - 1) && costs.contains(winner + 1)) {
    const std::int64_t below = costs.at(winner - 1);
    const std::int64_t above = costs.at(winner + 1);
    const std::int64_t divisor = 2 * (std::max(below, above) - costs.at(winner));
    if (divisor != 0) fraction = 256 * (below - above) / divisor;
  }
  return static_cast<std::int16_t>((std::int64_t{256} * winner + fraction + 15) >> 4);
}

}  // namespace

Matches match(const Grey& filtered_left, const Grey& filtered_right, const Parameters& parameters) {
  const Size size = filtered_left.size();
  Matches matches{Disparities(size, parameters.invalid()), Costs(size)};
  for (int y = parameters.block / 2; y < size.height - parameters.block / 2; ++y) {
    for (int x = std::max(parameters.max_disparity(), 0);
         x < std::min(size.width, size.width + parameters.min_disparity); ++x) {
      const CostByDisparity costs = costs_at(filtered_left, filtered_right, x, y, parameters);
      const int winner = winner_of(costs);
      matches.costs(x, y) = static_cast<std::uint32_t>(costs.at(winner));
      if (texture_at(filtered_left, x, y, parameters) >= parameters.texture &&
          is_unique(costs, winner, parameters.uniqueness)) {
        matches.disparities(x, y) = refined(costs, winner);
      }
    }
  }
  return matches;
}

void crop_to_valid(Disparities& disparities, const Parameters& parameters) {
  const Size size = disparities.size();
  const Rect left = parameters.left_region.value_or(Rect{0, 0, size.width, size.height});
  const Rect right = parameters.right_region.value_or(Rect{0, 0, size.width, size.height});
  const int radius = parameters.block / 2;
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      if (x < std::max(left.x, right.x + parameters.max_disparity()) + radius ||
          x >= std::min(left.right(), right.right()) - radius ||
          y < std::max(left.y, right.y) + radius ||
          y >= std::min(left.bottom(), right.bottom()) - radius) {
        disparities(x, y) = parameters.invalid();
      }
    }
  }
}

Disparities block_match(const Grey& left, const Grey& right, const Parameters& parameters) {
  Matches matches = match(prefilter(left, parameters), prefilter(right, parameters), parameters);
  if (parameters.left_right_check >= 0) check_left_right(matches, parameters);
  crop_to_valid(matches.disparities, parameters);
  remove_speckles(matches.disparities, parameters.speckle_size, parameters.speckle_range,
                  parameters.invalid());
  return matches.disparities;
}

}  // namespace bifovea::reference
