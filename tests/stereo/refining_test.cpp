#include <bifovea/io.hpp>
#include <bifovea/reference/refining.hpp>

#include "tests/support/devices.hpp"
#include "tests/support/files.hpp"
#include "tests/support/guarded_image.hpp"
#include "tests/support/stereo_pairs.hpp"
#include "tests/support/wall_scene.hpp"

namespace bifovea::test {
namespace {

/// In colour, and with a blank patch of faint shading.
HostImage<Rgb> tinted(const HostImage<std::uint8_t>& grey) {
  HostImage<Rgb> colours(grey.size());
  for (int y = 0; y < grey.size().height; ++y) {
    for (int x = 0; x < grey.size().width; ++x) {
      const bool is_blank = y > grey.size().height / 2 && x > grey.size().width / 2;
      const auto level = static_cast<std::uint8_t>(is_blank ? 90 + grey(x, y) / 100 : grey(x, y));
      colours(x, y) = {level, static_cast<std::uint8_t>(level / 2), static_cast<std::uint8_t>(y)};
    }
  }
  return colours;
}

reference::Refined refined(Queue& queue, const HostImage<Rgb>& left, const HostImage<Rgb>& right,
                           StereoPipelineParameters parameters) {
  parameters.confidence = true;
  const FrameFormat format{left.size(), 3, 8};
  const GuardedImage<Rgb> left_frame(queue, left);
  const GuardedImage<Rgb> right_frame(queue, right);
  const GuardedImage<std::int16_t> disparity(queue, format.size);
  StereoPipeline pipeline(queue.device(), format, format, parameters);
  pipeline.run(queue, left_frame.image(), right_frame.image(), disparity.image());
  return {disparity.read(queue), queue.download(*pipeline.confidence())};
}

reference::Refined check_refining(Size size, const StereoPipelineParameters& parameters) {
  const StereoPair pair = patchwork(size, 0, 16, 1);
  const HostImage<Rgb> left = tinted(pair.left);
  const HostImage<Rgb> right = tinted(pair.right);
  reference::Refined expected = reference::match_and_refine(left, right, parameters);
  on_every_device([&](Queue& queue) {
    const reference::Refined found = refined(queue, left, right, parameters);
    BOOST_TEST(same_pixels(found.disparities, expected.disparities));
    BOOST_TEST(same_pixels(found.confidence, expected.confidence));
  });
  return expected;
}

const BlockMatchParameters few_blocks{.disparities = 16, .block = 5};
const SemiGlobalParameters few_paths{.disparities = 16};

}  // namespace

BOOST_AUTO_TEST_SUITE(tiny_refining)

BOOST_AUTO_TEST_CASE(filling_and_confidence_are_the_references) {
  check_refining({26, 9}, {.method = few_blocks, .fill = true, .min_confidence = 0.3F});
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(stereo_refining)

BOOST_AUTO_TEST_CASE(either_method_is_filled_whole) {
  for (const Size size : {Size{1, 1}, {3, 40}, {131, 77}}) {
    for (const StereoPipelineParameters& parameters :
         {StereoPipelineParameters{few_blocks, true}, {few_paths, true}}) {
      BOOST_TEST(std::ranges::min(check_refining(size, parameters).disparities.pixels()) >= 0);
    }
  }
  check_refining({70, 40}, {SemiGlobalParameters{.disparities = 16, .min_disparity = -7}, true});
}

BOOST_AUTO_TEST_CASE(a_threshold_drops_just_what_lies_below_it) {
  const auto all = check_refining({131, 77}, {few_paths});
  const auto kept = check_refining({131, 77}, {.method = few_paths, .min_confidence = 0.8F});
  std::array<int, 2> counts{};
  for (std::size_t i = 0; i < all.confidence.size().area(); ++i) {
    const bool stays = all.confidence.pixels()[i] >= 0.8F;
    BOOST_TEST_REQUIRE(kept.disparities.pixels()[i] == (stays ? all.disparities.pixels()[i] : -16));
    if (all.disparities.pixels()[i] >= 0) ++counts[stays ? 1 : 0];
  }
  BOOST_TEST(std::ranges::min(counts) > 100);
}

BOOST_AUTO_TEST_CASE(confidence_is_upright_wherever_the_second_camera_stands) {
  for (const Side side : {Side::right, Side::left, Side::below, Side::above}) {
    const WallScene scene({131, 101}, side);
    on_every_device([&](Queue& queue) {
      const auto [disparities, chances] =
          refined(queue, reference::in_colour(scene.photo(0)), reference::in_colour(scene.photo(1)),
                  {few_paths, true, scene.rig(1)});
      std::size_t believed = 0;
      for (std::size_t i = 0; i < scene.size.area(); ++i) {
        BOOST_TEST_REQUIRE((chances.pixels()[i] > 0) == (disparities.pixels()[i] >= 0));
        if (chances.pixels()[i] > 0.9) ++believed;
      }
      BOOST_TEST(believed > scene.size.area() / 2);
    });
  }
}

BOOST_AUTO_TEST_CASE(a_threshold_must_be_a_chance) {
  on_every_device([&](Queue& queue) {
    const FrameFormat format{{8, 8}, 1, 8};
    for (const float least : {-0.1F, 1.5F, NAN}) {
      BOOST_TEST(fails_with<ParameterError>(
          [&] { StereoPipeline(queue.device(), format, format, {.min_confidence = least}); },
          {"confidence", "0 to 1"}));
    }
    BOOST_TEST(StereoPipeline(queue.device(), format, format).confidence() == nullptr);
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
