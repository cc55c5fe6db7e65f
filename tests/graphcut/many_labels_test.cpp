#include <bifovea/many_labels.hpp>

#include <bifovea/internal/elements.hpp>

#include "tests/graphcut/networks.hpp"

namespace bifovea::test {
namespace {

using Labels = HostImage<std::int32_t>;

struct LabelProblem {
  HostArray costs;
  Labels pairwise, right, down;

  [[nodiscard]] std::int64_t energy_of(const Labels& labels) const {
    std::int64_t sum = 0;
    for (int y = 0; y < labels.size().height; ++y) {
      for (int x = 0; x < labels.size().width; ++x) {
        sum += static_cast<std::int64_t>(detail::element_at(costs, {x, y, 0, labels(x, y)}));
        if (x > 0) sum += std::int64_t{right(x - 1, y)} * pairwise(labels(x, y), labels(x - 1, y));
        if (y > 0) sum += std::int64_t{down(x, y - 1)} * pairwise(labels(x, y), labels(x, y - 1));
      }
    }
    return sum;
  }

  /// The least energy when each pixel takes what `choose` makes of its digit, of so many.
  [[nodiscard]] std::int64_t least_energy(
      int digits, const std::function<int(std::size_t, int)>& choose) const {
    Labels labels(right.size());
    std::vector<int> counter(labels.size().area());
    std::int64_t least = std::numeric_limits<std::int64_t>::max();
    for (std::size_t carried = 0; carried < counter.size();) {
      for (std::size_t i = 0; i < counter.size(); ++i) labels.data()[i] = choose(i, counter[i]);
      least = std::min(least, energy_of(labels));
      for (carried = 0; carried < counter.size() && ++counter[carried] == digits;)
        counter[carried++] = 0;
    }
    return least;
  }
};

LabelProblem random_problem(Size size, int labels, bool is_metric, int seed) {
  Random random(seed);
  LabelProblem problem{detail::array_of({{ElementType::i32}, size, labels},
                                        [&](auto) { return random.between(-20, 60); }),
                       Labels({labels, labels}), Labels(size), Labels(size)};
  for (int i = 0; i < labels * labels; ++i)
    problem.pairwise.data()[i] =
        is_metric ? 5 * std::min(std::abs(i / labels - i % labels), 2) : random.between(-4, 12);
  for (Labels* weights : {&problem.right, &problem.down})
    std::generate_n(weights->data(), size.area(), [&] { return random.between(0, 3); });
  return problem;
}

/// Checks that the energy never rises, and that the one reported is that of the labels.
Labels minimised(Queue& queue, const LabelProblem& problem, MinimiseOptions options = {}) {
  const Size size = problem.right.size();
  std::vector<std::int64_t> energies;
  options.progress = [&](int, std::int64_t energy) { energies.push_back(energy); };
  const GuardedImage<std::int32_t> labels(queue, size);
  const Minimum found =
      LabelMinimiser(queue.device(), size, problem.costs.shape().depth)
          .run(queue,
               {queue.upload(problem.costs), GuardedImage(queue, problem.pairwise).image(),
                GuardedImage(queue, problem.right).image(),
                GuardedImage(queue, problem.down).image()},
               labels.image(), options);
  Labels result = labels.read(queue);
  BOOST_TEST(std::ranges::is_sorted(energies, std::greater()));
  BOOST_TEST(found.energy == energies.back());
  BOOST_TEST(found.energy == problem.energy_of(result));
  return result;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(many_labels)

BOOST_AUTO_TEST_CASE(with_a_metric_no_expansion_is_left_and_small_problems_end_near_the_best) {
  on_every_device([&](Queue& queue) {
    int exact = 0;
    for (int seed = 0; seed < 12; ++seed) {
      const LabelProblem problem =
          random_problem(seed % 2 == 0 ? Size{4, 2} : Size{2, 3}, 3, true, seed);
      const Labels found = minimised(queue, problem, {.passes = seed % 3 * 16});
      for (int offered = 0; offered < 3; ++offered) {
        BOOST_TEST(problem.least_energy(2, [&](std::size_t i, int takes) {
          return takes == 1 ? offered : found.pixels()[i];
        }) == problem.energy_of(found));
      }
      exact += problem.energy_of(found) ==
                       problem.least_energy(3, [](std::size_t, int label) { return label; })
                   ? 1
                   : 0;
    }
    BOOST_TEST(exact >= 11);
  });
}

BOOST_AUTO_TEST_CASE(with_any_table_small_problems_mostly_end_at_the_best) {
  on_every_device([&](Queue& queue) {
    int exact = 0;
    for (int seed = 0; seed < 12; ++seed) {
      const LabelProblem problem = random_problem({3, 2}, 4, false, seed);
      minimised(queue, random_problem({9, 7}, 4, false, seed), {.passes = 0});
      exact += problem.energy_of(minimised(queue, problem)) ==
                       problem.least_energy(4, [](std::size_t, int label) { return label; })
                   ? 1
                   : 0;
    }
    BOOST_TEST(exact >= 10);
  });
}

BOOST_AUTO_TEST_CASE(the_ends_of_the_ranges_do_not_wrap) {
  LabelProblem problem = random_problem({3, 2}, 2, true, 1);
  problem.costs = detail::array_of(problem.costs.shape(), [](detail::ElementPlace at) {
    return (at.x + at.z) % 2 == 0 ? 3e9 : -3e9;
  });
  problem.pairwise(0, 1) = problem.pairwise(1, 0) = 11'000'000;
  on_every_device([&](Queue& queue) {
    BOOST_TEST(problem.energy_of(minimised(queue, problem)) ==
               problem.least_energy(2, [](std::size_t, int label) { return label; }));
    minimised(queue, random_problem({1, 1}, 1, true, 1));
    minimised(queue, random_problem({3, 2}, 256, false, 1));
  });
}

BOOST_AUTO_TEST_CASE(misuse_is_refused_and_a_solve_can_be_cancelled) {
  on_every_device([&](Queue& queue) {
    LabelProblem problem = random_problem({5, 4}, 3, true, 1);
    const auto solve = [&](const MinimiseOptions& options) {
      return [&, options] { minimised(queue, problem, options); };
    };
    BOOST_TEST(fails_with<Cancelled>(solve({.cancelled = [] { return true; }}), {"cancelled"}));
    BOOST_TEST(fails_with<ParameterError>(
        solve({.start = GuardedImage(queue, Labels({5, 4}, 3)).image()}), {"from 0 to 2"}));
    problem.right(1, 1) = 1 << 24;
    BOOST_TEST(fails_with<ParameterError>(solve({}), {"overflow"}));
    problem.right(1, 1) = -2;
    BOOST_TEST(fails_with<ParameterError>(solve({}), {"negative", "-2"}));
    BOOST_TEST(fails_with<ParameterError>(
        [&] {
          LabelMinimiser(queue.device(), {5, 4}, 257);
        },
        {"256"}));
  });
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(tiny_many_labels)

BOOST_AUTO_TEST_CASE(stacked_moves_after_a_round_of_messages) {
  on_every_device([&](Queue& queue) {
    minimised(queue, random_problem({5, 3}, 3, false, 2), {.passes = 1, .cycles = 1});
  });
}

BOOST_AUTO_TEST_CASE(a_seam_runs_where_two_pictures_agree) {
  constexpr Size size{9, 3};
  on_every_device([&](Queue& queue) {
    std::vector<AlignedPicture> pictures;
    for (const int side : {0, 1}) {
      HostImage<Rgb> colours(size);
      HostImage<std::uint8_t> mask(size);
      for (int i = 0; i < 27; ++i) {
        colours.data()[i].red = i % 9 == 4 || i % 9 == 5 ? 7 : 100 + 100 * side;
        mask.data()[i] = i > 0 && (side == 0 ? i % 9 < 7 : i % 9 > 1) ? 1 : 0;
      }
      pictures.push_back({GuardedImage(queue, colours).image(), GuardedImage(queue, mask).image()});
    }
    SeamFinder finder(queue.device(), size, 2);
    const GuardedImage<std::int32_t> labels(queue, size);
    BOOST_TEST(finder.run(queue, pictures, labels.image()).energy == 3);
    BOOST_TEST((labels.read(queue)(4, 1) == 0 && labels.read(queue)(5, 1) == 1));
    const DeviceArray panorama(queue.device(), {{ElementType::u8, 4}, size});
    finder.compose(queue, panorama);
    using Rgba = std::array<std::uint8_t, 4>;
    const HostImage<Rgba> joined = queue.download(panorama.image<Rgba>());
    BOOST_CHECK(joined(0, 0) == Rgba{} && joined(3, 0) == (Rgba{100, 0, 0, 255}) &&
                joined(6, 2) == (Rgba{200, 0, 0, 255}));
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
