#include <future>

#include <bifovea/reference/faces.hpp>

#include "tests/support/cascades.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/guarded_image.hpp"

namespace bifovea::test {
namespace {

using faces::make_cascade;
using faces::ViolaJones;

/// Returns how many faces there are.
std::size_t check_against_reference(const ViolaJones& cascade, const HostImage<std::uint8_t>& photo,
                                    const FaceParameters& parameters) {
  BOOST_TEST_INFO_SCOPE("a window of " << cascade.window << " in " << photo.size());
  const std::vector<Face> expected = reference::find_faces(cascade, photo, parameters);
  on_every_device([&](Queue& queue) {
    FaceDetector detector(queue.device(), make_cascade(cascade), parameters);
    const GuardedImage<std::uint8_t> image(queue, photo);
    BOOST_TEST(same_faces(detector.run(queue, image.image()), expected));
  });
  return expected.size();
}

/// One stage, of one stump with these leaves.
ViolaJones lbp_stump(float left, float right, std::uint32_t codes) {
  ViolaJones cascade = random_cascade({.kind = Cascade::lbp, .window = {6, 6}, .stages = 1}, 1);
  cascade.stages[0].trees.resize(1);
  cascade.stages[0].trees[0].leaves = {left, right};
  cascade.stages[0].trees[0].nodes[0].left_codes.fill(codes);
  return cascade;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(tiny_faces)

BOOST_AUTO_TEST_CASE(each_kind_equals_the_reference) {
  const FaceParameters every_window{.scale = 2, .neighbors = 0};
  const auto photo = noise({84, 26}, 1);
  with_cpu_kernels_too([&] {
    const auto tilted = random_cascade({Cascade::haar, {9, 8}, 3, 2, true}, 1);
    BOOST_TEST(check_against_reference(tilted, photo, every_window) > 10);
    const auto lbp = random_cascade({Cascade::lbp, {9, 8}, 3}, 2);
    BOOST_TEST(check_against_reference(lbp, photo, every_window) > 10);
  });
  const auto large = random_cascade({Cascade::haar, {60, 50}, 2, 1, true}, 4);
  BOOST_TEST(check_against_reference(large, noise({76, 60}, 2), every_window) > 0);
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(faces_scan)

BOOST_AUTO_TEST_CASE(every_window_of_random_cascades_equals_the_reference) {
  int seed = 0;
  for (const CascadeRecipe& recipe : std::initializer_list<CascadeRecipe>{
           {.stages = 8},
           {.window = {20, 20}, .most_nodes = 3},
           {.window = {19, 23}, .most_nodes = 2, .tilted = true},
           {.window = {64, 16}, .stages = 1, .tilted = true},
           {.window = {4, 3}, .stages = 2},
           {.window = {128, 128}, .stages = 3, .tilted = true},
           {.kind = Cascade::lbp},
           {.kind = Cascade::lbp, .window = {12, 80}, .most_nodes = 3}}) {
    ++seed;
    const ViolaJones cascade = random_cascade(recipe, seed);
    const auto photo = patchy_photo({270 + seed, 180 + 3 * seed}, seed);
    BOOST_TEST(check_against_reference(cascade, photo, {.scale = 1.25, .neighbors = 0}) > 20);
  }
}

BOOST_AUTO_TEST_CASE(grouped_faces_and_limits_of_size_equal_the_reference) {
  const ViolaJones cascade = random_cascade({.window = {20, 14}}, 9);
  const auto photo = patchy_photo({200, 151}, 9);
  for (const FaceParameters& parameters : std::initializer_list<FaceParameters>{
           {},
           {.scale = 1.05, .neighbors = 1, .min_size = Size{45, 10}},
           {.neighbors = 2, .min_size = Size{10, 20}, .max_size = Size{60, 30}},
           {.scale = 1.5, .neighbors = 0, .min_size = Size{40, 28}, .max_size = Size{41, 29}}}) {
    BOOST_TEST(check_against_reference(cascade, photo, parameters) > 0);
  }
}

BOOST_AUTO_TEST_CASE(photos_near_the_size_of_the_window_or_below_it) {
  const ViolaJones cascade = lbp_stump(1, 1, 0);
  for (const Size size : {Size{1, 1}, {5, 300}, {300, 5}, {6, 6}, {7, 8}, {6, 301}, {4100, 6}}) {
    const bool fits = size.width >= 6 && size.height >= 6;
    BOOST_TEST((check_against_reference(cascade, noise(size, 1), {.neighbors = 0}) > 0) == fits);
  }
}

BOOST_AUTO_TEST_CASE(a_run_of_failures_across_many_tiles_decides_what_is_skipped) {
  // Only code 255, that of a flat patch, fails. So a row's run is as long as its flat part.
  ViolaJones cascade = lbp_stump(1, -1, ~0U);
  cascade.stages[0].trees[0].nodes[0].left_codes[7] = ~0U >> 1;
  HostImage<std::uint8_t> photo = noise({500, 120}, 5);
  for (int y = 0; y < 120; ++y) std::fill_n(&photo(y % 5, y), 200 + y / 8 * 17, 90);
  BOOST_TEST(check_against_reference(cascade, photo, {.scale = 2, .neighbors = 0}) > 1000);
}

BOOST_AUTO_TEST_CASE(no_window_is_lost_however_many_pass) {
  BOOST_TEST(check_against_reference(lbp_stump(1, 1, 0), noise({500, 300}, 6),
                                     {.scale = 1.5, .neighbors = 0}) > 100000);
}

BOOST_AUTO_TEST_CASE(one_detector_takes_any_photos_in_turn_and_threads_take_one_each) {
  const ViolaJones reference = random_cascade({}, 11);
  const Cascade cascade = make_cascade(reference);
  std::vector<HostImage<Rgb>> photos;
  std::vector<std::vector<Face>> expected;
  for (const Size size : {Size{240, 170}, {60, 50}, {9, 9}, {170, 240}, {170, 240}}) {
    photos.push_back(noise<Rgb>(size, photos.size()));
    expected.push_back(reference::find_faces(reference, reference::grey_of(photos.back()), {}));
  }
  BOOST_TEST(!expected[0].empty());
  on_every_device([&](Queue& shared) {
    const auto all_agree = [&, device = shared.device()] {
      Queue queue(device);
      FaceDetector detector(device, cascade);
      bool agree = true;
      for (std::size_t i = 0; i < photos.size(); ++i) {
        agree = agree && detector.run(queue, photos[i]) == expected[i] &&
                detector.run(queue, reference::grey_of(photos[i])) == expected[i];
      }
      return agree;
    };
    BOOST_TEST(all_agree());
    std::array<std::future<bool>, 4> threads;
    for (auto& thread : threads) thread = std::async(std::launch::async, all_agree);
    for (auto& thread : threads) BOOST_TEST(thread.get());
  });
}

BOOST_AUTO_TEST_CASE(bad_parameters_are_named_and_a_refused_photo_does_no_harm) {
  const Cascade cascade = make_cascade(block_cascade());
  on_every_device([&](Queue& queue) {
    const auto refuses = [&](const FaceParameters& parameters, const std::string& words) {
      return fails_with<ParameterError>([&] { FaceDetector(queue.device(), cascade, parameters); },
                                        {words});
    };
    BOOST_TEST(refuses({.scale = 1}, "scale"));
    BOOST_TEST(refuses({.scale = std::nan("")}, "scale"));
    BOOST_TEST(refuses({.neighbors = -1}, "neighbors"));
    BOOST_TEST(refuses({.min_size = Size{0, 5}}, "minimum width"));
    BOOST_TEST(refuses({.min_size = Size{50, 50}, .max_size = Size{60, 40}}, "exceeds"));
    BOOST_TEST(refuses({.max_size = Size{20, 20}}, "24x16"));

    FaceDetector fine(queue.device(), cascade, {.scale = 1.001});
    const auto small = block_photo({30, 20}, {{2, 2, 24, 16}});
    const std::vector<Face> before = fine.run(queue, small);
    BOOST_TEST(before.size() == 1);
    const HostImage<std::uint8_t> huge({4000, 3000});
    BOOST_TEST(fails_with<DeviceError>([&] { fine.run(queue, huge); }, {"bytes", "scale"}));
    BOOST_TEST(same_faces(fine.run(queue, small), before));
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
