#include <bifovea/reference/matting.hpp>
#include <cmath>

#include "tests/graphcut/cutout_checks.hpp"

namespace bifovea::test {
namespace {

reference::Matte check_matte(const HostImage<Rgb>& photo, const Mask& trimap) {
  reference::Matte expected = reference::matte(photo, trimap);
  on_every_device([&](Queue& queue) {
    Matter matter(queue.device(), photo.size());
    const GuardedImage<float> alpha(queue, photo.size());
    matter.run(queue, GuardedImage(queue, photo).image(), GuardedImage(queue, trimap).image(),
               alpha.image());
    BOOST_TEST(same_pixels(alpha.read(queue), expected.alpha));
    const DeviceArray rgba(queue.device(), {{ElementType::u8, 4}, photo.size()});
    matter.write_foreground(queue, rgba);
    BOOST_CHECK(queue.download(rgba) == HostArray(expected.foreground));
  });
  return expected;
}

Mask row_mask(const std::vector<std::uint8_t>& row) {
  return Mask(HostView<const std::uint8_t>(row.data(), {static_cast<int>(row.size()), 1}));
}

}  // namespace

BOOST_AUTO_TEST_SUITE(matting)

BOOST_AUTO_TEST_CASE(every_device_gives_the_references_bits) {
  const bench::CutScene scene = bench::render_cut_scene({75, 50}, 1);
  check_matte(scene.photo, bench::scene_trimap(scene, 4));
  check_matte(HostImage<Rgb>({75, 50}, {9, 9, 9}), bench::scene_trimap(scene, 9));
  check_matte(noise<Rgb>({75, 50}, 1), noise<std::uint8_t>({75, 50}, 2));
  check_matte(scene.photo, scene.truth);
  check_matte(noise<Rgb>({3, 1}, 1), row_mask({0, 7, 255}));
  check_matte(noise<Rgb>({1, 1}, 1), row_mask({0}));
}

BOOST_AUTO_TEST_CASE(a_blurred_edge_gives_its_alpha_and_none_of_the_backgrounds_colour) {
  const auto coverage = [](int x) { return std::clamp((x - 20) / 10.0, 0.0, 1.0); };
  HostImage<Rgb> photo({50, 12});
  Mask trimap(photo.size());
  for (int i = 0; i < 600; ++i) {
    const double alpha = coverage(i % 50);
    photo.data()[i] = {static_cast<std::uint8_t>(200 * alpha),
                       static_cast<std::uint8_t>(220 * (1 - alpha)), 40};
    trimap.data()[i] = i % 50 < 12 ? 0 : i % 50 > 38 ? 255 : 128;
  }
  const reference::Matte found = check_matte(photo, trimap);
  for (int x = 0; x < 50; ++x) {
    BOOST_TEST(std::abs(found.alpha(x, 6) - coverage(x)) < 0.02);
    if (x > 20) BOOST_TEST((found.foreground(x, 6)[0] > 190 && found.foreground(x, 6)[1] < 8));
  }
}

BOOST_AUTO_TEST_CASE(misuse_is_refused_and_a_run_can_be_cancelled) {
  on_every_device([&](Queue& queue) {
    Matter matter(queue.device(), {3, 1});
    const auto run = [&](const Mask& trimap, const SolveOptions& options) {
      matter.run(queue, GuardedImage(queue, noise<Rgb>({3, 1}, 1)).image(),
                 GuardedImage(queue, trimap).image(), {queue.device(), {3, 1}}, options);
    };
    BOOST_TEST(fails_with<ParameterError>([&] { run(row_mask({0, 1, 2}), {}); }, {"has no 255"}));
    BOOST_TEST(fails_with<ParameterError>([&] { run(row_mask({9, 9, 255}), {}); }, {"has no 0"}));
    BOOST_TEST(fails_with<Cancelled>(
        [&] {
          run(row_mask({0, 9, 255}), {.cancelled = [] { return true; }});
        },
        {"cancelled"}));
    BOOST_TEST(fails_with<ParameterError>(
        [&] {
          matter.write_foreground(queue, {queue.device(), {{ElementType::u8, 4}, {3, 1}}});
        },
        {"before a run"}));
  });
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(tiny_matting)

BOOST_AUTO_TEST_CASE(a_matte_across_two_tiles) {
  Mask trimap({18, 4});
  for (int i = 0; i < 72; ++i) trimap.data()[i] = i % 18 < 15 ? 0 : i % 18 < 17 ? 128 : 255;
  check_matte(noise<Rgb>(trimap.size(), 3), trimap);
}

BOOST_AUTO_TEST_CASE(a_trimap_keeps_the_middle_of_a_thin_part) {
  on_every_device([&](Queue& queue) {
    const GuardedImage<std::uint8_t> trimap(queue, Size{10, 1});
    Matter(queue.device(), {10, 1})
        .write_trimap(queue, GuardedImage(queue, row_mask({0, 0, 0, 0, 1, 1, 1, 0, 0, 0})).image(),
                      2, trimap.image());
    BOOST_TEST(
        same_pixels(trimap.read(queue), row_mask({0, 0, 128, 128, 128, 255, 128, 128, 128, 0})));
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
