// Every kernel on inputs small enough for a simulator or a race checker. scripts/check_races fails
// if a kernel in kernels_cl/ is not run by a suite whose name starts with "tiny".
#include "tests/support/devices.hpp"
#include "tests/support/stereo_pairs.hpp"

namespace bifovea::test {

BOOST_AUTO_TEST_SUITE(tiny_stereo)

BOOST_AUTO_TEST_CASE(block_matching_with_every_filter) {
  const BlockMatchParameters parameters{.disparities = 16,
                                        .min_disparity = -3,
                                        .block = 5,
                                        .left_right_check = 1,
                                        .speckle_size = 20,
                                        .speckle_range = 16};
  with_cpu_kernels_too([&] {
    BOOST_TEST(
        count_valid(check_block_match(patchwork({67, 39}, -3, 16, 1), parameters), parameters) > 0);
  });
}

BOOST_AUTO_TEST_CASE(block_matching_with_wide_costs) {
  const BlockMatchParameters parameters{
      .disparities = 30, .block = 33, .prefilter = Prefilter::normalized, .uniqueness = 0};
  with_cpu_kernels_too([&] {
    BOOST_TEST(
        count_valid(check_block_match(patchwork({75, 36}, 0, 30, 2), parameters), parameters) > 0);
  });
}

BOOST_AUTO_TEST_CASE(tile_matching) {
  with_cpu_kernels_too([&] {
    check_tile_match(patchwork({45, 33}, 0, 11, 3), {});
    check_tile_match(patchwork({45, 7}, 0, 30, 4), {{5, 3}, 30});
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
