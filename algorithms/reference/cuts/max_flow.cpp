#include <bifovea/reference/max_flow.hpp>

#include <array>
#include <limits>

namespace bifovea::reference {
namespace {

constexpr int unreached = -1;

/// Arc i and arc i ^ 1 are each other's reverse.
struct Arcs {
  explicit Arcs(const Network& network);

  void add(int from, int to, std::int64_t capacity, std::int64_t reverse_capacity) {
    for (const auto& [tail, head, value] :
         {std::tuple{from, to, capacity}, {to, from, reverse_capacity}}) {
      leaving[tail].push_back(static_cast<int>(heads.size()));
      heads.push_back(head);
      room.push_back(value);
    }
  }

  int source, sink;
  std::vector<std::vector<int>> leaving;
  std::vector<int> heads;
  std::vector<std::int64_t> room;
};

Arcs::Arcs(const Network& network)
    : source(static_cast<int>(network.size().area())), sink(source + 1), leaving(source + 2) {
  std::array<std::array<int, 2>, 4> axes{{{1, 0}, {0, 1}, {1, 1}, {-1, 1}}};
  if (network.slice_rows > 0) axes[2] = {0, network.slice_rows};
  const auto [width, height] = network.size();
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      add(source, y * width + x, network.planes[Network::source](x, y), 0);
      add(y * width + x, sink, network.planes[Network::sink](x, y), 0);
      for (int axis = 0; axis < network.connectivity() / 2; ++axis) {
        const int far_x = x + axes.at(axis)[0];
        const int far_y = y + axes.at(axis)[1];
        if (far_x < 0 || far_x >= width || far_y >= height) continue;
        if (axis == 1 && network.slice_rows > 0 && far_y % network.slice_rows == 0) continue;
        add(y * width + x, far_y * width + far_x, network.planes[2 + 2 * axis](x, y),
            network.planes[3 + 2 * axis](x, y));
      }
    }
  }
}

/// For each pixel, the first arc of a shortest path with room to the sink.
std::vector<int> ways_to_sink(const Arcs& arcs) {
  std::vector<int> ways(arcs.source, unreached);
  std::vector<int> front{arcs.sink};
  for (std::size_t i = 0; i < front.size(); ++i) {
    for (const int arc : arcs.leaving[front[i]]) {
      const int node = arcs.heads[arc];
      if (node >= arcs.source || ways[node] != unreached || arcs.room[arc ^ 1] == 0) continue;
      ways[node] = arc ^ 1;
      front.push_back(node);
    }
  }
  return ways;
}

std::int64_t augment(Arcs& arcs, const std::vector<int>& ways, int first_arc) {
  if (ways[arcs.heads[first_arc]] == unreached || arcs.room[first_arc] == 0) return 0;
  std::vector<int> path{first_arc};
  while (arcs.heads[path.back()] != arcs.sink) path.push_back(ways[arcs.heads[path.back()]]);
  std::int64_t amount = std::numeric_limits<std::int64_t>::max();
  for (const int arc : path) amount = std::min(amount, arcs.room[arc]);
  for (const int arc : path) {
    arcs.room[arc] -= amount;
    arcs.room[arc ^ 1] += amount;
  }
  return amount;
}

}  // namespace

MinimumCut max_flow(const Network& network) {
  Arcs arcs(network);
  MinimumCut cut{0, HostImage<std::uint8_t>(network.size())};
  for (std::int64_t before = -1; cut.flow > before;) {
    before = cut.flow;
    const std::vector<int> ways = ways_to_sink(arcs);
    for (const int arc : arcs.leaving[arcs.source]) cut.flow += augment(arcs, ways, arc);
    std::ranges::transform(ways, cut.labels.data(),
                           [](int way) { return way == unreached ? 255 : 0; });
  }
  return cut;
}

std::int64_t cut_cost(const Network& network, const HostImage<std::uint8_t>& labels) {
  const Arcs arcs(network);
  const auto with_source = [&](int node) {
    return node < arcs.source ? labels.pixels()[node] != 0 : node == arcs.source;
  };
  std::int64_t cost = 0;
  for (std::size_t arc = 0; arc < arcs.heads.size(); ++arc) {
    if (with_source(arcs.heads[arc ^ 1]) && !with_source(arcs.heads[arc])) cost += arcs.room[arc];
  }
  return cost;
}

}  // namespace bifovea::reference
