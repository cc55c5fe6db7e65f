#include <cmath>

#include "tests/graphcut/networks.hpp"

namespace bifovea::test {
namespace {

/// Runs `check` on `count` sizes up to `side`, with each connectivity in turn.
void on_random_sizes(int count, int side,
                     const std::function<void(Queue&, GraphCut&, Network, Random&)>& check) {
  on_every_device([&](Queue& queue) {
    for (int seed = 0; seed < count; ++seed) {
      Random random(seed);
      const Size size{random.between(1, side), random.between(1, side)};
      const int connectivity = seed % 2 == 0 ? 4 : 8;
      BOOST_TEST_INFO_SCOPE("seed " << seed << ", " << size << ", connectivity " << connectivity);
      GraphCut solver(queue.device(), size, {connectivity});
      check(queue, solver, random_network(size, connectivity, random), random);
    }
  });
}

void check_once(Queue& queue, GraphCut& solver, const Network& network, Random& /*random*/) {
  check_cut(queue, solver, network);
}

/// One path through every pixel, with its narrowest edge in the middle.
Network winding_path(Size size, int narrowest) {
  Network network(size, 4);
  Random random(3);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      network.planes[y % 2 == 0 ? Network::right : Network::left](x, y) =
          random.between(narrowest + 1, 1000);
    }
    network.planes[Network::down](y % 2 == 0 ? size.width - 1 : 0, y) =
        y == size.height / 2 ? narrowest : 1000;
  }
  network.planes[Network::source](0, 0) = 1000;
  network.planes[Network::sink](size.height % 2 == 0 ? 0 : size.width - 1, size.height - 1) = 1000;
  return network;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(graphcut_random)

BOOST_AUTO_TEST_CASE(small_grids_equal_augmenting_paths) {
  on_random_sizes(2000, 26, check_once);
}

BOOST_AUTO_TEST_CASE(grids_of_many_tiles_equal_augmenting_paths) {
  on_random_sizes(120, 110, check_once);
}

BOOST_AUTO_TEST_CASE(resuming_after_any_change_gives_a_fresh_solve_s_result) {
  on_random_sizes(100, 50, [](Queue& queue, GraphCut& solver, Network network, Random& random) {
    check_cut(queue, solver, network, {.resume = true});
    const Network other = random_network(network.size(), network.connectivity(), random);
    std::copy_n(other.planes.begin(), 2, network.planes.begin());
    check_cut(queue, solver, network, {.resume = true});
    check_cut(queue, solver, other, {.resume = true});
  });
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(graphcut_cases)

BOOST_AUTO_TEST_CASE(one_path_winds_through_every_pixel) {
  BOOST_TEST(check_cut(winding_path({150, 101}, 7)) == 7);
}

BOOST_AUTO_TEST_CASE(single_rows_single_columns_and_all_zeros) {
  Random random(1);
  for (const int connectivity : {4, 8}) {
    for (const Size size : {Size{1, 1}, {1, 3000}, {3000, 1}}) {
      check_cut(random_network(size, connectivity, random));
      BOOST_TEST(check_cut(Network(size, connectivity)) == 0);
    }
  }
  BOOST_TEST(reference::max_flow(Network({70, 40}, 4)).labels(0, 0) == 255);
  BOOST_TEST(check_cut(Network({70, 40}, 4)) == 0);
}

BOOST_AUTO_TEST_CASE(the_largest_terminals_across_unit_edges_end_at_once) {
  Network chain({3, 1}, 4);
  chain.planes[Network::right] = chain.planes[Network::left] = HostImage<std::int32_t>({3, 1}, 1);
  chain.planes[Network::source](0, 0) = chain.planes[Network::sink](2, 0) = most_capacity;
  on_every_device([&](Queue& queue) {
    GraphCut solver(queue.device(), chain.size());
    const Cut cut = check_cut(queue, solver, chain);
    BOOST_TEST(cut.flow == 1);
    BOOST_TEST(cut.launches < 20);
  });
}

BOOST_AUTO_TEST_CASE(the_largest_capacities_everywhere_overflow_nothing) {
  for (const int connectivity : {4, 8}) {
    Network network({4, 4}, connectivity);
    std::fill(network.planes.begin() + 2, network.planes.end(),
              HostImage<std::int32_t>({4, 4}, most_capacity));
    for (int y = 0; y < 4; ++y) {
      for (int x = 0; x < 4; ++x) network.planes[x / 2](x, y) = most_capacity;
    }
    BOOST_TEST(check_cut(network) == (connectivity == 4 ? 4LL : 8LL) * most_capacity);
  }
}

BOOST_AUTO_TEST_CASE(a_cancelled_solve_leaves_the_labels_and_can_be_resumed) {
  const Network network = winding_path({100, 61}, 3);
  on_every_device([&](Queue& queue) {
    GraphCut solver(queue.device(), network.size());
    HostImage<std::uint8_t> labels(network.size(), 77);
    int asked = 0;
    const SolveOptions options{.cancelled = [&] { return ++asked == 3; }};
    BOOST_TEST(fails_with<Cancelled>(
        [&] { solver.solve(queue, host_graph(network), labels, options); }, {"cancelled"}));
    BOOST_TEST(same_pixels(labels, HostImage<std::uint8_t>(network.size(), 77)));
    check_cut(queue, solver, network, {.resume = true});
  });
}

BOOST_AUTO_TEST_CASE(resuming_keeps_the_flow_already_found) {
  Network network = winding_path({100, 61}, 3);
  on_every_device([&](Queue& queue) {
    GraphCut solver(queue.device(), network.size());
    const int fresh = check_cut(queue, solver, network).launches;
    network.planes[Network::sink](50, 60) += 1;
    BOOST_TEST(check_cut(queue, solver, network, {.resume = true}).launches < fresh / 3);
    BOOST_TEST(check_cut(queue, solver, network).launches > fresh * 2 / 3);
  });
}

BOOST_AUTO_TEST_CASE(a_negative_capacity_is_refused_with_its_place) {
  Random random(2);
  Network network = random_network({70, 40}, 8, random);
  network.planes[Network::right](69, 3) = network.planes[9](0, 3) = -1;  // Edges that lead nowhere.
  on_every_device([&](Queue& queue) {
    GraphCut solver(queue.device(), network.size(), {8});
    HostImage<std::uint8_t> labels(network.size());
    for (const auto& [plane, name] :
         {std::pair{0, "source"}, {1, "sink"}, {5, "down.backward"}, {8, "down_left.forward"}}) {
      Network bad = network;
      bad.planes[plane](41, 33) = bad.planes[plane](5, 38) = -12;
      BOOST_TEST(fails_with<ParameterError>([&] { solver.solve(queue, host_graph(bad), labels); },
                                            {name, "-12", "(41, 33)"}));
    }
    check_cut(queue, solver, network, {.resume = true});
  });
}

BOOST_AUTO_TEST_CASE(an_mrf_with_negative_costs_gets_the_least_energy_of_all_labellings) {
  const Size size{4, 3};
  Random random(4);
  Network network(size, 4);
  for (int plane = 0; plane < 6; ++plane) {
    std::generate_n(network.planes[plane].data(), size.area(),
                    [&] { return plane < 2 ? random.between(-40, 20) : random.between(0, 12); });
  }
  auto& planes = network.planes;
  planes[Network::left] = planes[Network::right];
  planes[Network::up] = planes[Network::down];
  HostImage<std::uint8_t> labels(size);
  std::int64_t least = std::numeric_limits<std::int64_t>::max();
  for (int bits = 0; bits < 1 << size.area(); ++bits) {
    for (std::size_t i = 0; i < size.area(); ++i) labels.data()[i] = bits >> i & 1;
    least = std::min(least, reference::cut_cost(network, labels));
  }
  std::int64_t cheaper_costs = 0;
  for (std::size_t i = 0; i < size.area(); ++i)
    cheaper_costs += std::min(planes[0].pixels()[i], planes[1].pixels()[i]);
  on_every_device([&](Queue& queue) {
    const Cut cut =
        GraphCut(queue.device(), size)
            .minimise(queue, {planes[0], planes[1], planes[Network::right], planes[Network::down]},
                      labels);
    BOOST_TEST(cut.energy == least);
    BOOST_TEST(reference::cut_cost(network, labels) == least);
    BOOST_TEST(cut.flow == least - cheaper_costs);
  });
}

BOOST_AUTO_TEST_CASE(a_quantised_value_that_does_not_fit_is_refused_with_its_place) {
  on_every_device([](Queue& queue) {
    const Size size{9, 9};
    const Image<std::int32_t> whole(queue.device(), size);
    const Image<std::uint8_t> labels(queue.device(), size);
    for (const float bad : {std::nanf(""), 3e6F, -INFINITY}) {
      HostImage<float> values(size, 1);
      values(7, 2) = bad;
      Quantiser(queue.device(), 1000).run(queue, GuardedImage(queue, values).image(), whole);
      BOOST_TEST(fails_with<ParameterError>(
          [&] {
            GraphCut(queue.device(), size).minimise(queue, {whole, whole, whole, whole}, labels);
          },
          {"cost0", "(7, 2)", "overflow"}));
    }
    BOOST_TEST(fails_with<ParameterError>([&] { Quantiser(queue.device(), 0); }, {"scale"}));
  });
}

BOOST_AUTO_TEST_CASE(misuse_is_refused) {
  on_every_device([](Queue& queue) {
    const Size size{9, 9};
    BOOST_TEST(
        fails_with<ParameterError>([&] { GraphCut(queue.device(), size, {6}); }, {"4 or 8"}));
    HostImage<std::uint8_t> labels(size);
    const auto solve = [&](int connectivity, const Network& network) {
      return [=, &queue, &labels] {
        GraphCut(queue.device(), size, {connectivity}).solve(queue, host_graph(network), labels);
      };
    };
    BOOST_TEST(fails_with<ParameterError>(solve(4, Network(size, 8)), {"no diagonals"}));
    BOOST_TEST(fails_with<ParameterError>(solve(8, Network(size, 4)), {"down_left"}));
    BOOST_TEST(fails_with<ParameterError>(solve(4, Network({9, 8}, 4)), {"source", "9x8"}));
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
