#pragma once

#include <array>
#include <limits>

#include <bifovea/reference/max_flow.hpp>

#include "tests/support/devices.hpp"
#include "tests/support/guarded_image.hpp"

namespace bifovea::test {

using reference::Network;

inline constexpr int most_capacity = std::numeric_limits<std::int32_t>::max();

/// Draws its own style too: few terminals or many, many ties or few, open edges or a maze.
inline Network random_network(Size size, int connectivity, Random& random) {
  constexpr std::array ranges{1, 4, 100, 100'000, most_capacity};
  constexpr std::array rarities{1, 1, 3, 40, 400};
  const int edge_range = ranges.at(random.between(0, 4));
  const int terminal_range = random.one_in(2) ? edge_range : ranges.at(random.between(0, 4));
  const int terminal_rarity = rarities.at(random.between(0, 4));
  const int closed_percent = random.one_in(2) ? 0 : random.between(0, 60);
  Network network(size, connectivity);
  for (std::size_t plane = 0; plane < network.planes.size(); ++plane) {
    std::generate_n(network.planes[plane].data(), size.area(), [&] {
      if (plane < 2) return random.one_in(terminal_rarity) ? random.between(0, terminal_range) : 0;
      return random.between(1, 100) <= closed_percent ? 0 : random.between(0, edge_range);
    });
  }
  return network;
}

template <class Plane>
BasicGridGraph<Plane> graph_of(const std::vector<Plane>& planes) {
  BasicGridGraph<Plane> graph{planes[0], planes[1], {planes[2], planes[3]}, {planes[4], planes[5]}};
  if (planes.size() > 6) {
    graph.down_right.emplace(planes[6], planes[7]);
    graph.down_left.emplace(planes[8], planes[9]);
  }
  return graph;
}

inline HostGridGraph host_graph(const Network& network) {
  return graph_of(
      std::vector<HostView<const std::int32_t>>(network.planes.begin(), network.planes.end()));
}

/// Solves on views into junk, checks the result against the reference, and returns it.
inline Cut check_cut(Queue& queue, GraphCut& solver, const Network& network,
                     const SolveOptions& options = {}) {
  std::vector<Image<std::int32_t>> planes;
  planes.reserve(network.planes.size());
  for (const auto& plane : network.planes) planes.push_back(GuardedImage(queue, plane).image());
  const GuardedImage<std::uint8_t> output(queue, network.size());
  const Cut cut = solver.solve(queue, graph_of(planes), output.image(), options);
  const HostImage<std::uint8_t> labels = output.read(queue);
  const reference::MinimumCut expected = reference::max_flow(network);
  BOOST_TEST(cut.flow == expected.flow);
  BOOST_TEST(cut.energy == reference::cut_cost(network, labels));
  BOOST_TEST(same_pixels(labels, expected.labels));
  return cut;
}

/// On every device; returns the flow.
inline std::int64_t check_cut(const Network& network) {
  std::int64_t flow = -1;
  on_every_device([&](Queue& queue) {
    GraphCut solver(queue.device(), network.size(), {network.connectivity()});
    flow = check_cut(queue, solver, network).flow;
  });
  return flow;
}

}  // namespace bifovea::test
