#include "tests/support/devices.hpp"
#include "tests/support/random_images.hpp"
#include "tests/support/stereo_pairs.hpp"

namespace bifovea::test {

BOOST_AUTO_TEST_SUITE(stereo_tile)

BOOST_AUTO_TEST_CASE(random_sizes_equal_the_reference) {
  Random random(1);
  for (const TileMatchParameters parameters : {TileMatchParameters{{1, 1}, 5},
                                               {{11, 11}, 320},
                                               {{8, 4}, 33},
                                               {{38, 3}, 700},
                                               {{256, 256}, 9}}) {
    for (int trial = 0; trial < 6; ++trial) {
      const int disparities = parameters.disparities_for(0);
      // The last tile row often ends with the image, and so with its buffer.
      const Size size{parameters.tile.width + random.between(0, 2 * disparities),
                      parameters.tile.height * random.between(1, 3) + random.between(0, 1)};
      check_tile_match(patchwork(size, 0, disparities, random.word()), parameters);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_shift_of_300) {
  const auto found = check_tile_match(shifted_noise({700, 32}, 300), {.disparities = 320});
  BOOST_TEST((found.size() == Size{63, 2}));
  for (int x = 0; x < (700 - 300) / 11; ++x) BOOST_TEST(found(x, 1) == 300);
}

BOOST_AUTO_TEST_CASE(the_smallest_disparity_wins_a_tie) {
  const HostImage<std::uint8_t> flat({700, 22}, 50);
  BOOST_TEST(same_pixels(check_tile_match({flat, flat}, {.disparities = 320}),
                         HostImage<std::uint16_t>({63, 2})));
}

BOOST_AUTO_TEST_CASE(host_images_and_the_default_search) {
  const StereoPair pair = shifted_noise({45, 23}, 10);
  on_every_device([&](Queue& queue) {
    TileMatcher matcher(queue.device(), pair.left.size());
    BOOST_TEST(matcher.run(queue, pair.left, pair.right)(1, 1) == 10);
    const StereoPair too_far = shifted_noise({45, 23}, 11);
    BOOST_TEST(matcher.run(queue, too_far.left, too_far.right)(1, 1) < 11);
    BOOST_TEST(fails_with<ParameterError>(
        [&] {
          TileMatcher(queue.device(), {10, 30});
        },
        {"11x11", "10x30"}));
    BOOST_TEST(fails_with<ParameterError>(
        [&] {
          TileMatcher(queue.device(), {9, 9}, {{0, 4}});
        },
        {"tile width"}));
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
