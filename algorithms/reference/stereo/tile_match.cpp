#include <cstdlib>

#include <bifovea/reference/stereo.hpp>

namespace bifovea::reference {

HostImage<std::uint16_t> tile_match(const Grey& left, const Grey& right, Size tile,
                                    int disparities) {
  const auto cost_of = [&](Rect area, int d) {
    int cost = 0;
    for (int y = area.y; y < area.bottom(); ++y) {
      for (int x = area.x; x < area.right(); ++x) cost += std::abs(left(x + d, y) - right(x, y));
    }
    return cost;
  };
  HostImage<std::uint16_t> best({left.size().width / tile.width, left.size().height / tile.height});
  for (int row = 0; row < best.size().height; ++row) {
    for (int column = 0; column < best.size().width; ++column) {
      const Rect area{column * tile.width, row * tile.height, tile.width, tile.height};
      std::vector<int> costs;
      for (int d = 0; d < disparities && area.right() + d <= left.size().width; ++d) {
        costs.push_back(cost_of(area, d));
      }
      best(column, row) =
          static_cast<std::uint16_t>(std::min_element(costs.begin(), costs.end()) - costs.begin());
    }
  }
  return best;
}

}  // namespace bifovea::reference
