#include <bifovea/internal/red_blue_swap.hpp>
#include <bifovea/reference/faces.hpp>
#include <bifovea/stereo.hpp>

#include "tests/support/devices.hpp"
#include "tests/support/guarded_image.hpp"

namespace bifovea::test {
namespace {

using GuardedGrey = GuardedImage<std::uint8_t>;

void check_grey(Queue& queue, Size size) {
  HostImage<Rgb> pixels = noise<Rgb>(size, 1);
  const HostImage<std::uint8_t> expected = reference::grey_of(pixels);
  const GuardedGrey grey(queue, size);
  GreyConverter(queue.device()).run(queue, GuardedImage<Rgb>(queue, pixels).image(), grey.image());
  BOOST_TEST(same_pixels(grey.read(queue), expected));
  std::for_each_n(pixels.data(), size.area(), [](Rgb& pixel) { std::swap(pixel.red, pixel.blue); });
  BOOST_TEST(
      same_pixels(GreyConverter(queue.device(), GreyConverter::bgr).run(queue, pixels), expected));
}

template <class Pixel>
void check_swap(Queue& queue, Size size) {
  HostImage<Pixel> pixels = noise<Pixel>(size, 5);
  const GuardedImage<Pixel> input(queue, pixels);
  const GuardedImage<Pixel> output(queue, size);
  imaging::RedBlueSwap(queue.device(), {size, 3, 8 * sizeof(Pixel::red)})
      .run(queue, input.image().region(), output.image().region());
  std::for_each_n(pixels.data(), size.area(), [](Pixel& one) { std::swap(one.red, one.blue); });
  BOOST_TEST(same_pixels(output.read(queue), pixels));
}

void check_conversions(Queue& queue, Size size) {
  check_swap<Rgb>(queue, size);
  check_swap<Rgb16>(queue, size);
}

void check_resize(Queue& queue, Size from, Size to) {
  BOOST_TEST_INFO_SCOPE(from << " to " << to);
  const auto pixels = noise(from, 2);
  const Resizer resizer(queue.device(), from, to);
  const GuardedGrey output(queue, to);
  resizer.run(queue, GuardedGrey(queue, pixels).image(), output.image());
  BOOST_TEST(same_pixels(output.read(queue), reference::resize(pixels, to)));
  BOOST_TEST(same_pixels(resizer.run(queue, pixels), reference::resize(pixels, to)));
}

void check_integrals(Queue& queue, const HostImage<std::uint8_t>& pixels) {
  BOOST_TEST_INFO_SCOPE(pixels.size());
  Integrator integrator(queue.device(), pixels.size());
  const GuardedGrey image(queue, pixels);
  const GuardedImage<std::uint32_t> sums(queue, integrator.table_size());
  const GuardedImage<std::uint64_t> squares(queue, integrator.table_size());
  const GuardedImage<std::uint32_t> tilted(queue, integrator.table_size());
  integrator.sums(queue, image.image(), sums.image());
  integrator.squares(queue, image.image(), squares.image());
  integrator.tilted(queue, sums.image(), tilted.image());
  const Integrals expected = reference::integrate(pixels);
  BOOST_TEST(same_pixels(sums.read(queue), expected.sums));
  BOOST_TEST(same_pixels(squares.read(queue), expected.squares));
  BOOST_TEST(same_pixels(tilted.read(queue), expected.tilted));
}

}  // namespace

BOOST_AUTO_TEST_SUITE(tiny_primitives)

BOOST_AUTO_TEST_CASE(each_equals_its_reference) {
  on_every_device([](Queue& queue) {
    check_grey(queue, {19, 5});
    check_conversions(queue, {19, 5});
    check_resize(queue, {19, 7}, {11, 9});
    check_integrals(queue, noise({21, 10}, 3));
  });
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(imaging_primitives)

BOOST_AUTO_TEST_CASE(odd_sizes_equal_the_references) {
  on_every_device([](Queue& queue) {
    for (const Size size : {Size{1, 1}, {1, 40}, {2048, 2}, {4100, 3}, {131, 67}}) {
      check_grey(queue, size);
      check_conversions(queue, size);
      check_integrals(queue, noise(size, 4));
      for (const Size to : {Size{1, 1}, {256, 33}, size}) check_resize(queue, size, to);
    }
  });
}

BOOST_AUTO_TEST_CASE(squares_go_beyond_32_bits) {
  on_every_device([](Queue& queue) {
    const HostImage<std::uint8_t> white({400, 300}, 255);
    const Integrals tables = Integrator(queue.device(), white.size()).run(queue, white);
    BOOST_TEST(tables.squares(400, 300) == std::uint64_t{400} * 300 * 255 * 255);
    BOOST_TEST(tables.sums(400, 300) == 400 * 300 * 255);
    BOOST_TEST(tables.tilted(200, 100) == 100 * 100 * 255);
  });
}

BOOST_AUTO_TEST_CASE(wrong_sizes_and_overlaps_are_refused) {
  on_every_device([](Queue& queue) {
    const Image<std::uint8_t> image(queue.device(), {40, 20});
    const Resizer resizer(queue.device(), {20, 20}, {10, 10});
    const auto resize = [&](Rect from, Rect to) {
      resizer.run(queue, image.view(from), image.view(to));
    };
    resize({10, 0, 20, 20}, {0, 5, 10, 10});
    BOOST_TEST(fails_with<ParameterError>(
        [&] {
          resize({10, 0, 20, 20}, {1, 5, 10, 10});
        },
        {"overlap"}));
    BOOST_TEST(fails_with<ParameterError>(
        [&] {
          resize({0, 0, 20, 20}, {25, 0, 9, 10});
        },
        {"the output", "9x10"}));
    Integrator integrator(queue.device(), image.size());
    const Image<std::uint32_t> table(queue.device(), integrator.table_size());
    BOOST_TEST(
        fails_with<ParameterError>([&] { integrator.tilted(queue, table, table); }, {"overlap"}));
    BOOST_TEST(fails_with<ParameterError>(
        [&] {
          integrator.sums(queue, image, table.view({0, 0, 40, 20}));
        },
        {"41x21"}));
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
