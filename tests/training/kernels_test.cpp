#include <bifovea/reference/sparse.hpp>

#include "algorithms/faces/growing_buffer.hpp"
#include "algorithms/training/feature_search.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/sparse_examples.hpp"

namespace bifovea::test {
namespace {

using namespace training;
using Grey = HostImage<std::uint8_t>;

/// The pixels of the first samples.
std::vector<Grey> painted_windows(Queue& queue, const Sampler& sampler, std::size_t count) {
  const auto bytes = queue.download(
      Buffer<std::uint8_t>(faces::first_of(sampler.samples(), count * sample_bytes)));
  std::vector<Grey> windows(count, Grey({32, 32}));
  for (std::size_t i = 0; i < count * 1024; ++i) {
    const int x = i % 32;
    const int y = i / 32 % 32;
    windows[i / 1024](x, y) =
        bytes[i / 1024 * sample_bytes + (y % 2 * 2 + x % 2) * 256 + y / 2 * 16 + x / 2];
  }
  return windows;
}

std::uint32_t chi_squared(const std::vector<int>& bins, const std::vector<std::uint32_t>& picks) {
  std::array<std::array<int, 2>, sparse::bin_count> counts{};
  for (std::size_t i = 0; i < picks.size(); ++i) ++counts[bins[picks[i]]][2 * i / picks.size()];
  std::uint32_t sum = 0;
  for (const auto [positives, negatives] : counts) {
    sum += 8U * (positives - negatives) * (positives - negatives) / (positives + negatives + 8);
  }
  return sum;
}

/// Mines `tiles` tiles, paints the finds and as many positives, and searches for a feature.
void check_kernels(Queue& queue, int tiles, SearchEffort effort) {
  const ExampleStore store = store_examples(queue, badge_examples(3, 2), {.margin = 25});
  const Recipe recipe = store.poses[0].training;
  const sparse::Pose pose = random_pose({2, 5, 18}, 1);
  Sampler sampler(queue.device(), 2 * tiles);
  sampler.use(queue, pose);

  constexpr int least_score = 40;
  std::vector<Draw> draws;
  std::vector<int> mined_scores;
  std::uint32_t patch = 7;
  for (const Find& find : sampler.mine(queue, store, recipe, patch, tiles, least_score)) {
    if (find.window >= 0) {
      BOOST_TEST((find.score >= least_score && find.passed > 0));
      draws.push_back({patch, find.window});
      mined_scores.push_back(find.score);
    }
    ++patch;
  }
  const auto mined = static_cast<std::uint32_t>(draws.size());
  BOOST_TEST_REQUIRE(2 * mined > tiles);
  for (std::uint32_t i = 0; i < mined; ++i) draws.push_back({i});

  const std::vector<int> scores = sampler.paint(queue, store, recipe, draws);
  const std::vector<Grey> windows = painted_windows(queue, sampler, draws.size());
  for (std::size_t i = 0; i < draws.size(); ++i) {
    BOOST_TEST(scores[i] ==
               reference::sparse_score(windows[i], store.box, pose).value_or(rejected));
    if (i < mined) BOOST_TEST(scores[i] == mined_scores[i]);
  }

  std::vector<std::uint32_t> picks(2 * effort.picks);
  for (int i = 0; i < effort.picks; ++i) {
    picks[i] = mined + i % mined;
    picks[effort.picks + i] = i % mined;
  }
  FeatureSearch search(queue.device(), effort, draws.size());
  search.restart({32, 32});
  const Feature best = search.next(queue, sampler, picks, 5);
  std::vector<int> bins(windows.size());
  std::ranges::transform(windows, bins.begin(), [&](const Grey& window) {
    return reference::sparse_bin(window, store.box, {best.pairs, best.coarseness, {}});
  });
  BOOST_TEST(std::ranges::equal(search.bins(queue, sampler, 2 * mined, best), bins));
  BOOST_TEST(best.merit == chi_squared(bins, picks));
  BOOST_TEST(best.merit > effort.picks);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(tiny_training)

BOOST_AUTO_TEST_CASE(mining_painting_and_search_agree_with_the_reference) {
  on_every_device([](Queue& queue) { check_kernels(queue, 1, {8, 1, 3, 1}); });
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(training_kernels)

BOOST_AUTO_TEST_CASE(mining_painting_and_search_agree_with_the_reference) {
  on_every_device([](Queue& queue) {
    check_kernels(queue, 150, {600, 3, 130, 1});
    check_kernels(queue, 2, {16384, 1, 8, 1});
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
