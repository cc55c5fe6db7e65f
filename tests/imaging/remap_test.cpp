#include <cmath>

#include <bifovea/reference/depth.hpp>

#include "tests/support/devices.hpp"
#include "tests/support/guarded_image.hpp"
#include "tests/support/random_maps.hpp"

namespace bifovea::test {
namespace {

template <class Pixel>
void check_remap(Size from, const HostImage<MapPoint>& map) {
  const HostImage<Pixel> image = noise<Pixel>(from, 1);
  on_every_device([&](Queue& queue) {
    const GuardedImage<Pixel> input(queue, image);
    const GuardedImage<Pixel> output(queue, map.size());
    const auto points = GuardedImage<MapPoint>::unpadded(queue.device(), map.size());
    queue.upload(map, points);
    const FrameFormat format{from, std::is_arithmetic_v<Pixel> ? 1 : 3, 8 * alignof(Pixel)};
    for (const auto precision : {Remapper::thirty_seconds, Remapper::fine}) {
      Remapper(queue.device(), format, precision).run(queue, input.image(), points, output.image());
      BOOST_TEST(same_pixels(output.read(queue), reference::remap(image, map, precision)));
    }
  });
}

}  // namespace

BOOST_AUTO_TEST_SUITE(tiny_remap)

BOOST_AUTO_TEST_CASE(points_that_are_nowhere_give_0) {
  HostImage<MapPoint> map = random_map({19, 7}, {5, 4}, 1);
  const std::array odd{NAN, INFINITY, -INFINITY, 1e30F, -1e30F, 1e-42F, -1.0F, 4.0F, 5.0F};
  for (int i = 0; i < std::ssize(odd); ++i) {
    map(i, 0) = {odd[i], 1};
    map(i, 1) = {1, odd[i]};
  }
  check_remap<Rgb>({5, 4}, map);
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(imaging_remap)

BOOST_AUTO_TEST_CASE(every_pixel_type_and_size_equals_the_reference) {
  for (const auto& [from, to] :
       {std::pair<Size, Size>{{1, 1}, {9, 9}}, {{67, 131}, {300, 21}}, {{32750, 2}, {131, 3}}}) {
    const HostImage<MapPoint> map = random_map(to, from, 2);
    check_remap<std::uint8_t>(from, map);
    check_remap<std::uint16_t>(from, map);
    check_remap<Rgb>(from, map);
    check_remap<Rgb16>(from, map);
  }
}

BOOST_AUTO_TEST_CASE(images_that_do_not_fit_are_refused) {
  on_every_device([](Queue& queue) {
    const Device& device = queue.device();
    const Remapper remapper(device, {{8, 8}, 1, 8});
    const Image<std::uint8_t> grey(device, {8, 8});
    const Image<MapPoint> map(device, {8, 8});
    const auto refuses = [&](const Frame& output, const std::string& reason) {
      return fails_with<ParameterError>([&] { remapper.run(queue, grey, map, output); }, {reason});
    };
    BOOST_TEST(refuses(grey, "overlap"));
    BOOST_TEST(refuses(Image<Rgb>(device, {8, 8}), "colour"));
    BOOST_TEST(refuses(Image<std::uint8_t>(device, {8, 7}), "8x7"));
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
