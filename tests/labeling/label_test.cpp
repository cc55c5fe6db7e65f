#include "tests/support/mask_checks.hpp"
#include "tests/support/shapes.hpp"

namespace bifovea::test {

using reference::Grey;

BOOST_AUTO_TEST_SUITE(labeling_random)

BOOST_AUTO_TEST_CASE(random_masks_equal_a_flood_fill) {
  Random random(1);
  for (const Size size :
       {Size{1, 1}, {1, 300}, {700, 1}, {32, 32}, {256, 64}, {257, 33}, {531, 131}}) {
    for (const int percent : {5, 41, 60, 93}) {
      const Grey mask = random_mask(size, percent, random.one_in(3) ? 3 : 1, random.word());
      for (const int connectivity : {4, 8}) {
        check_labels(mask, {connectivity});
        check_labels(mask, {connectivity, random.between(2, 30)});
      }
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(labeling_cases)

BOOST_AUTO_TEST_CASE(a_spiral_and_a_comb_are_one_component_every_time) {
  BOOST_TEST(check_labels(spiral<std::uint8_t>(601, 0), {4}, 100) == 1);
  BOOST_TEST(check_labels(comb<std::uint8_t>({801, 200}, 0), {8}, 100) == 1);
}

BOOST_AUTO_TEST_CASE(full_empty_and_a_checkerboard) {
  const Size size{600, 100};
  Grey board(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = y % 2; x < size.width; x += 2) board(x, y) = 127;
  }
  BOOST_TEST(check_labels(Grey(size), {}) == 0);
  BOOST_TEST(check_labels(Grey(size, 1), {}) == 1);
  BOOST_TEST(check_labels(board, {8}) == 1);
  BOOST_TEST(check_labels(board, {4}) == 30'000);  // Far more than the list holds at first.
  BOOST_TEST(check_labels(board, {4, 2}) == 0);
}

BOOST_AUTO_TEST_CASE(labels_follow_pixels_not_blocks) {
  Grey mask({4, 2});
  mask(3, 0) = mask(0, 1) = 1;
  on_every_device([&](Queue& queue) {
    BOOST_TEST(Labeler(queue.device(), mask.size()).run(queue, mask).labels.pixels() ==
               (std::vector{0, 0, 0, 1, 2, 0, 0, 0}));
  });
}

BOOST_AUTO_TEST_CASE(sums_beyond_32_bits_and_more_words_than_one_round_of_chunks) {
  BOOST_TEST(check_labels(random_mask({32750, 300}, 50, 4, 2), {}, 0) > 256);
}

BOOST_AUTO_TEST_CASE(misuse_is_refused) {
  on_every_device([](Queue& queue) {
    BOOST_TEST(fails_with<ParameterError>(
        [&] {
          Labeler(queue.device(), {9, 9}, {6});
        },
        {"4 or 8"}));
    Labeler labeler(queue.device(), {9, 9});
    BOOST_TEST(fails_with<ParameterError>([&] { labeler.components(queue); }, {"first run"}));
    BOOST_TEST(fails_with<ParameterError>([&] { labeler.run(queue, Grey({9, 8})); }, {"9x8"}));
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
