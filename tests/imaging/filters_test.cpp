#include "tests/support/mask_checks.hpp"
#include "tests/support/shapes.hpp"

namespace bifovea::test {
namespace {

using reference::Grey;

constexpr std::array sizes{Size{1, 1}, Size{1, 19}, Size{33, 2}, Size{64, 17}, Size{481, 53}};

CleanUp random_steps(Random& random) {
  CleanUp clean_up;
  for (int steps = random.between(0, 5); steps > 0; --steps) {
    const auto operation = static_cast<CleanUp::Operation>(random.between(0, 2));
    clean_up.steps.push_back({operation, operation == CleanUp::median ? 2 * random.between(1, 4) + 1
                                                                      : random.between(1, 6)});
  }
  clean_up.fill_holes = random.one_in(3);
  return clean_up;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(imaging_filters)

BOOST_AUTO_TEST_CASE(grey_morphology) {
  for (const Size size : sizes) {
    const Grey image = noise(size, 1);
    for (const Element& element : {rectangle_element({3, 3}), rectangle_element({8, 5}),
                                   ellipse_element({7, 4}), random_mask({5, 6}, 30, 1, 2)}) {
      for (const auto operation :
           {Morphology::erode, Morphology::dilate, Morphology::open, Morphology::close}) {
        check_filter(
            image, reference::morphology(image, operation, element),
            [&](const Device& device) { return Morphology(device, size, operation, element); });
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(grey_medians) {
  for (const Size size : sizes) {
    for (const int side : {3, 5, 7, 9}) {
      check_filter(noise(size, 3), reference::median(noise(size, 3), side),
                   [&](const Device& device) { return MedianFilter(device, size, side); });
    }
  }
}

BOOST_AUTO_TEST_CASE(fused_steps_equal_the_steps_one_by_one) {
  Random random(4);
  for (const Size size : sizes) {
    for (int trial = 0; trial < 16; ++trial) {
      check_clean_up(random_mask(size, random.between(30, 70), random.between(1, 7), trial),
                     random_steps(random));
    }
  }
  check_clean_up(random_mask({1000, 150}, 50, 29, 1),
                 {{{CleanUp::erode, 33}, {CleanUp::dilate, 31}}});
  check_clean_up(random_mask({1000, 150}, 1, 7, 1), {{{CleanUp::dilate, 63}}});
}

BOOST_AUTO_TEST_CASE(holes_are_filled_however_the_way_out_winds) {
  Grey winding = spiral<std::uint8_t>(301, 0);
  check_filter(winding, reference::clean(winding, {}, 1), [](const Device& device) {
    return HoleFiller(device, {301, 301});
  });
  winding(0, 1) = 1;
  check_filter(winding, Grey({301, 301}, 255), [](const Device& device) {
    return HoleFiller(device, {301, 301});
  });
  for (const Size size : {Size{256, 32}, {513, 97}})
    check_clean_up(random_mask(size, 42, 1, 5), {{}, true});
}

BOOST_AUTO_TEST_CASE(misuse_is_refused) {
  on_every_device([](Queue& queue) {
    const Device& device = queue.device();
    const Image<std::uint8_t> image(device, {9, 9});
    BOOST_TEST(fails_with<ParameterError>(
        [&] {
          MedianFilter(device, {9, 9}, 4);
        },
        {"must be odd"}));
    BOOST_TEST(fails_with<ParameterError>(
        [&] {
          MedianFilter(device, {9, 9}).run(queue, image, image);
        },
        {"overlap"}));
    BOOST_TEST(fails_with<ParameterError>(
        [&] {
          Morphology(device, {9, 9}, Morphology::open, Element({3, 3}));
        },
        {"no pixel"}));
    BOOST_TEST(fails_with<ParameterError>(
        [&] {
          MaskCleaner(device, {9, 9}, {{{CleanUp::erode, 33}, {CleanUp::erode, 33}}});
        },
        {"reach"}));
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
