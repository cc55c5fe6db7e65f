#include <bifovea/reference/stereo.hpp>

#include "algorithms/stereo/speckle_filter.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/guarded_image.hpp"
#include "tests/support/shapes.hpp"

namespace bifovea::test {
namespace {

using reference::Disparities;

constexpr std::int16_t no_disparity = -16;

Disparities filtered(Queue& queue, const Disparities& input, int largest, int range) {
  const GuardedImage image(queue, input);
  stereo::SpeckleFilter(queue.device(), input.size(), largest, range, no_disparity)
      .run(queue, image.image());
  return image.read(queue);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(stereo_speckles)

BOOST_AUTO_TEST_CASE(random_fields_equal_a_flood_fill) {
  Random random(1);
  for (const Size size :
       {Size{1, 1}, {1, 70}, {70, 1}, {32, 32}, {33, 65}, {131, 67}, {300, 201}}) {
    for (const int range : {0, 2, 4, 9}) {
      Disparities input(size);
      std::generate_n(input.data(), size.area(), [&] {
        return random.one_in(8) ? no_disparity : static_cast<std::int16_t>(random.between(-4, 5));
      });
      const int largest = random.between(1, 60);
      Disparities expected = input;
      reference::remove_speckles(expected, largest, range, no_disparity);
      on_every_device([&](Queue& queue) {
        BOOST_TEST_INFO(size << ", size " << largest << ", range " << range);
        BOOST_TEST(same_pixels(filtered(queue, input, largest, range), expected));
      });
    }
  }
}

BOOST_AUTO_TEST_CASE(a_shape_across_many_tiles_is_one_patch_of_its_exact_area) {
  for (const Disparities& shape :
       {spiral(201, no_disparity), comb({257, 130}, no_disparity), Disparities({100, 99}, 5)}) {
    const auto area =
        static_cast<int>(std::ssize(shape.pixels()) -
                         std::count(shape.pixels().begin(), shape.pixels().end(), no_disparity));
    on_every_device([&](Queue& queue) {
      for (int run = 0; run < 10; ++run) {
        BOOST_TEST(same_pixels(filtered(queue, shape, area - 1, 0), shape));
        BOOST_TEST(
            same_pixels(filtered(queue, shape, area, 0), Disparities(shape.size(), no_disparity)));
      }
    });
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
