#include "tests/stereo/semi_global_checks.hpp"

namespace bifovea::test {
namespace {

constexpr std::int16_t hole = -16;

/// One row: runs of a length and a value.
HostImage<std::int16_t> row_of(std::initializer_list<std::pair<int, int>> runs) {
  std::vector<std::int16_t> values;
  for (const auto& [length, value] : runs)
    values.insert(values.end(), length, static_cast<std::int16_t>(value));
  HostImage<std::int16_t> row({static_cast<int>(values.size()), 1});
  std::ranges::copy(values, row.data());
  return row;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(stereo_fill)

BOOST_AUTO_TEST_CASE(an_occlusion_takes_the_background_on_either_side) {
  BOOST_TEST(same_pixels(
      check_fill(row_of({{3, hole}, {5, 80}, {20, hole}, {9, 400}, {4, hole}, {2, 96}, {3, hole}}),
                 hole),
      row_of({{28, 80}, {9, 400}, {9, 96}})));
}

BOOST_AUTO_TEST_CASE(a_gap_too_wide_for_an_occlusion_becomes_a_slope) {
  const auto filled = check_fill(row_of({{1, 100}, {99, hole}, {1, 200}}), hole);
  for (int x = 0; x <= 100; ++x) BOOST_TEST(filled(x, 0) == 100 + x);
}

BOOST_AUTO_TEST_CASE(with_no_value_at_all_everything_is_far) {
  BOOST_TEST(same_pixels(check_fill(HostImage<std::int16_t>({40, 3}, 64), 64),
                         HostImage<std::int16_t>({40, 3}, 80)));
}

BOOST_AUTO_TEST_CASE(random_holes_equal_the_reference_and_valid_pixels_stay) {
  Random random(3);
  for (const Size size : {Size{1, 1}, {1, 300}, {33, 9}, {131, 67}, {700, 40}, {32750, 2}}) {
    for (const int percent : {3, 50, 95}) {
      auto disparities = noise<std::int16_t>(size, random.word());
      const auto kept = random_mask(size, percent, random.between(1, 12), random.word());
      for (std::size_t i = 0; i < size.area(); ++i) {
        std::int16_t& value = disparities.data()[i];
        value = static_cast<std::int16_t>(
            kept.pixels()[i] == 0 ? hole : (value & 0x7fff) % (percent * 30));
      }
      auto filled = check_fill(disparities, hole);
      BOOST_TEST(std::ranges::count(filled.pixels(), hole) == 0);
      for (std::size_t i = 0; i < size.area(); ++i) {
        if (kept.pixels()[i] == 0) filled.data()[i] = hole;
      }
      BOOST_TEST(same_pixels(filled, disparities));
    }
  }
}

BOOST_AUTO_TEST_CASE(a_block_matchers_margins_are_filled_from_host_images) {
  const StereoPair pair = shifted_noise({120, 40}, 7);
  const BlockMatchParameters parameters{.disparities = 64, .block = 11};
  const auto holed = reference::block_match(pair.left, pair.right, parameters);
  on_every_device([&](Queue& queue) {
    DisparityFiller filler(queue.device(), holed.size(), parameters.invalid());
    BOOST_TEST(count_near(filler.run(queue, holed), 7) == 120 * 40);
  });
}

BOOST_AUTO_TEST_CASE(a_result_that_overlaps_the_input_or_has_another_size_is_refused) {
  on_every_device([&](Queue& queue) {
    const Image<std::int16_t> whole(queue.device(), {8, 9});
    DisparityFiller filler(queue.device(), {8, 4}, hole);
    const auto is_refused = [&](Rect filled, const char* reason) {
      return fails_with<ParameterError>(
          [&] {
            filler.run(queue, whole.view({0, 0, 8, 4}), whole.view(filled));
          },
          {reason});
    };
    BOOST_TEST(is_refused({0, 3, 8, 4}, "overlap"));
    BOOST_TEST(is_refused({0, 4, 8, 5}, "the filled image"));
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
