// Seeded random sizes and settings against the reference. What a kernel is compiled for is fixed in
// each test, since compiling takes far longer than matching.
#include "tests/support/random_images.hpp"
#include "tests/support/stereo_pairs.hpp"

namespace bifovea::test {
namespace {

Rect random_region(Size size, Random& random) {
  const int x = random.between(0, 6);
  const int y = random.between(0, 2);
  return {x, y, size.width - x - random.between(0, 6), size.height - y - random.between(0, 2)};
}

/// With `edges`, the left-right check is on and the minimum may be negative, so windows clamp.
void check_random_settings(BlockMatchParameters parameters, bool edges, int trials) {
  Random random(parameters.disparities * 1000 + parameters.block);
  int valid = 0;
  int dropped = 0;
  for (int trial = 0; trial < trials; ++trial) {
    parameters.min_disparity = random.between(edges ? -parameters.disparities - 9 : 0, 20);
    const Size size{parameters.disparities + parameters.block + random.between(20, 130),
                    parameters.block + random.between(0, 30)};
    parameters.prefilter = random.one_in(3) ? Prefilter::normalized : Prefilter::x_sobel;
    parameters.prefilter_size = 2 * random.between(2, 10) + 1;
    parameters.texture = random.between(0, 8 * parameters.block * parameters.block);
    parameters.uniqueness = random.one_in(3) ? 0 : random.between(1, 100 / parameters.block + 1);
    parameters.left_right_check = edges ? random.between(0, 2) : -1;
    parameters.speckle_size = random.one_in(3) ? random.between(1, 40) : 0;
    parameters.speckle_range = random.between(0, 32);
    parameters.left_region = parameters.right_region = std::nullopt;
    if (random.one_in(4)) parameters.left_region = random_region(size, random);
    if (random.one_in(4)) parameters.right_region = random_region(size, random);

    const auto pair =
        patchwork(size, parameters.min_disparity, parameters.disparities, random.word());
    const int kept = count_valid(check_block_match(pair, parameters), parameters);
    valid += kept;
    dropped += static_cast<int>(parameters.valid_region(size).size().area()) - kept;
  }
  BOOST_TEST(valid > 0);
  BOOST_TEST(dropped > 0);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(stereo_random_counts)

BOOST_AUTO_TEST_CASE(one_to_three_disparities) {
  for (const int count : {1, 2, 3})
    check_random_settings({.disparities = count, .block = 5}, true, 8);
}

BOOST_AUTO_TEST_CASE(multiples_of_sixteen) {
  check_random_settings({.disparities = 16, .block = 5}, false, 20);
  check_random_settings({.disparities = 64, .block = 11}, true, 20);
  check_random_settings({.disparities = 256, .block = 11}, false, 10);
}

BOOST_AUTO_TEST_CASE(other_counts) {
  check_random_settings({.disparities = 37, .block = 9, .prefilter_cap = 63}, true, 20);
  check_random_settings({.disparities = 101, .block = 17, .prefilter_cap = 20}, false, 10);
  check_random_settings({.disparities = 190, .block = 19}, false, 6);
}

BOOST_AUTO_TEST_CASE(the_most_disparities) {
  check_random_settings({.disparities = 1024, .block = 7}, true, 4);
  check_random_settings({.disparities = 1021, .block = 23, .prefilter_cap = 63}, false, 2);
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(stereo_random_blocks)

BOOST_AUTO_TEST_CASE(the_widest_with_16_bit_costs) {
  check_random_settings({.disparities = 40, .block = 31}, false, 8);
  check_random_settings({.disparities = 20, .block = 65, .prefilter_cap = 7}, true, 6);
}

BOOST_AUTO_TEST_CASE(with_32_bit_costs) {
  check_random_settings({.disparities = 30, .block = 33}, false, 8);
  check_random_settings({.disparities = 24, .block = 51, .prefilter_cap = 63}, true, 6);
}

BOOST_AUTO_TEST_CASE(the_largest_costs_of_each_width) {
  // Stripes in opposite phase drive the prefilter to its cap in every pixel.
  for (const auto& [block, cap] : {std::pair{31, 34}, {255, 63}}) {
    StereoPair pair = patchwork({block + 30, block + 4}, 0, 1, 1);
    for (int y = 0; y < block + 4; ++y) {
      for (int x = 0; x < block + 28; ++x) {
        pair.left(x, y) = x % 4 < 2 ? 255 : 0;
        pair.right(x, y) = x % 4 < 2 ? 0 : 255;
      }
    }
    const BlockMatchParameters parameters{
        .disparities = 4, .block = block, .prefilter_cap = cap, .uniqueness = 1 << 30};
    BOOST_TEST(count_valid(check_block_match(pair, parameters), parameters) > 0);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
