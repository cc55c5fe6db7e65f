#include <bifovea/depth_files.hpp>
#include <bifovea/io.hpp>
#include <bifovea/reference/depth.hpp>
#include <bifovea/stereo_pipeline.hpp>
#include <cmath>

#include <bifovea/reference/stereo.hpp>

#include "host/io/picture_frames.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/files.hpp"
#include "tests/support/guarded_image.hpp"
#include "tests/support/stereo_pairs.hpp"
#include "tests/support/wall_scene.hpp"

namespace bifovea::test {
namespace {

const BlockMatchParameters small_block{.disparities = 16, .block = 5};
constexpr std::array all_sides{Side::right, Side::left, Side::below, Side::above};

HostImage<std::int16_t> run_pipeline(Queue& queue, const WallScene& scene,
                                     const StereoPipelineParameters& parameters) {
  const FrameFormat format{scene.size, 1, 8};
  const GuardedImage<std::uint8_t> left(queue, scene.photo(0));
  const GuardedImage<std::uint8_t> right(queue, scene.photo(1));
  const GuardedImage<std::int16_t> disparity(queue, scene.size);
  StereoPipeline pipeline(queue.device(), format, format, parameters);
  queue.replay(
      queue.record([&] { pipeline.run(queue, left.image(), right.image(), disparity.image()); }));
  return disparity.read(queue);
}

HostImage<std::int16_t> check_against_reference(const WallScene& scene, const StereoRig& rig) {
  const auto match = [](const auto& left, const auto& right) {
    return reference::block_match(left, right, small_block);
  };
  auto expected =
      reference::match_raw(scene.photo(0), scene.photo(1), rig, match, 3, small_block.invalid());
  on_every_device([&](Queue& queue) {
    BOOST_TEST(same_pixels(run_pipeline(queue, scene, {small_block, false, rig}), expected));
  });
  return expected;
}

void check_depth(const HostImage<std::int16_t>& values, const DepthGeometry& geometry,
                 float max_depth) {
  constexpr std::int16_t invalid = 48;
  const HostImage<float> expected = reference::metres(values, geometry, invalid, max_depth);
  on_every_device([&](Queue& queue) {
    const GuardedImage<std::int16_t> disparity(queue, values);
    const GuardedImage<float> metres(queue, values.size());
    const GuardedImage<std::uint16_t> millimetres(queue, values.size());
    const DepthConverter converter(queue.device(), geometry, invalid, max_depth);
    converter.run(queue, disparity.image(), metres.image());
    converter.run(queue, disparity.image(), millimetres.image());
    BOOST_TEST(same_pixels(metres.read(queue), expected));
    BOOST_TEST(same_pixels(millimetres.read(queue), reference::millimetres(expected)));
  });
}

double median(std::vector<double> values) {
  BOOST_TEST_REQUIRE(!values.empty());
  std::ranges::sort(values);
  return values[values.size() / 2];
}

/// The wall's distance from the left camera, by each point of the cloud.
std::vector<double> distances_to_wall(const HostImage<float>& metres, const StereoRig& rig) {
  const Matrix3& turn = rig.left.rotation;
  std::vector<double> distances;
  for (const CloudPoint& point : point_cloud(metres, HostImage<Rgb>(rig.size), rig.geometry())) {
    distances.push_back(turn[2] * point.x + turn[5] * point.y + turn[8] * point.z);
  }
  return distances;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(tiny_depth)

BOOST_AUTO_TEST_CASE(from_raw_images_to_depth) {
  const WallScene scene({27, 41}, Side::above);
  const StereoRig rig = scene.rig(1);
  const HostImage<std::int16_t> disparity = check_against_reference(scene, rig);
  BOOST_TEST(count_valid(disparity, small_block) > 0);
  check_depth(disparity, rig.geometry(), INFINITY);
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(stereo_depth)

BOOST_AUTO_TEST_CASE(every_disparity_has_the_references_depth) {
  HostImage<std::int16_t> values({257, 256});
  for (int i = 0; i < 257 * 256; ++i) values.data()[i] = static_cast<std::int16_t>(i);
  check_depth(values, {999.421, 1, 0, 0, 0.193001, 32.78125}, INFINITY);
  check_depth(values, {1, 700, 0, 0, 0.54, -3.5, Side::below}, 80);
}

BOOST_AUTO_TEST_CASE(a_wall_is_at_its_distance_wherever_the_second_camera_stands) {
  for (const Side side : all_sides) {
    const WallScene scene({131, 101}, side);
    const StereoRig rig = scene.rig(1);
    BOOST_TEST((rig.geometry().side == side));
    const auto disparity = check_against_reference(scene, rig);
    const auto distances = distances_to_wall(
        reference::metres(disparity, rig.geometry(), small_block.invalid(), INFINITY), rig);
    BOOST_TEST(distances.size() > scene.size.area() / 2);
    BOOST_TEST(std::abs(median(distances) - WallScene::distance) < 0.01);
  }
}

BOOST_AUTO_TEST_CASE(an_offset_between_the_centres_is_allowed_for) {
  for (const Side side : all_sides) {
    const WallScene scene({131, 101}, side);
    StereoRig rig = scene.rig(0);
    rig.right.projection[rig.geometry().is_vertical() ? 6 : 2] += 3;
    const auto metres = reference::metres(check_against_reference(scene, rig), rig.geometry(),
                                          small_block.invalid(), INFINITY);
    BOOST_TEST(std::abs(median(distances_to_wall(metres, rig)) - WallScene::distance) < 0.01);
  }
}

BOOST_AUTO_TEST_CASE(colour_and_deep_frames_are_matched_as_their_grey) {
  const StereoPair pair = patchwork({67, 39}, 0, 16, 1);
  Picture left{{67, 39}, 3, 12, std::vector<std::uint16_t>()};
  Picture right{{67, 39}, 3, 8, std::vector<std::uint8_t>()};
  Random random(1);
  for (std::size_t i = 0; i < 3 * left.size.area(); ++i) {
    std::get<1>(left.samples).push_back(pair.left.pixels()[i / 3] * 12 + random.between(0, 400));
    std::get<0>(right.samples)
        .push_back(pair.right.pixels()[i / 3] * 3 / 4 + random.between(0, 25));
  }
  on_every_device([&](Queue& queue) {
    StereoPipeline pipeline(queue.device(), {left.size, 3, 12}, {left.size, 3, 8}, {small_block});
    const Image<std::int16_t> disparity(queue.device(), left.size);
    pipeline.run(queue, io::frame_view(left), io::frame_view(right), disparity);
    BOOST_TEST(same_pixels(queue.download(disparity),
                           reference::block_match(to_grey(left), to_grey(right), small_block)));
    BOOST_TEST(pipeline.rectified_left() == nullptr);
  });
}

BOOST_AUTO_TEST_CASE(rigs_that_give_no_depth_are_refused) {
  const WallScene scene({64, 48});
  const auto refuses = [&](const Pose& pose, const std::string& reason) {
    return fails_with<ParameterError>(
        [&] { rectify(scene.cameras[0], scene.cameras[1], pose, scene.size); }, {reason});
  };
  BOOST_TEST(refuses({}, "no baseline"));
  BOOST_TEST(refuses({{1, 0, 0, 0, 1, 0, 0, 0, -1}, {1, 0, 0}}, "not a rotation"));
  on_every_device([&](Queue& queue) {
    const FrameFormat other{{48, 64}, 1, 8};
    BOOST_TEST(fails_with<ParameterError>(
        [&] {
          StereoPipeline(queue.device(), other, other, {small_block, false, scene.rig(0)});
        },
        {"48x64", "64x48"}));
    BOOST_TEST(
        fails_with<ParameterError>([&] { DepthConverter(queue.device(), {}, 0); }, {"baseline"}));
  });
}

BOOST_AUTO_TEST_CASE(a_lens_that_folds_back_shows_no_ghost) {
  RectifiedCamera camera{{{100, 0, 50, 0, 100, 50, 0, 0, 1}, {-0.4, 0, 0, 0}}};
  camera.projection = {25, 0, 50, 0, 0, 25, 50, 0, 0, 0, 1, 0};
  const HostImage<MapPoint> map = rectification_map(camera, {101, 101});
  BOOST_TEST(map(60, 50).x == 50 + 100 * 0.4 * (1 - 0.4 * 0.16),
             boost::test_tools::tolerance(1e-6));
  for (int x = 73; x <= 100; ++x) BOOST_TEST((map(x, 50) == MapPoint{-1, -1}));
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(stereo_real_depth, *boost::unit_test::precondition(has_data))

BOOST_AUTO_TEST_CASE(the_motorcycle_is_at_its_true_depth) {
  const std::filesystem::path folder = data_folder() / "stereo/motorcycle";
  const Picture left = read_picture(folder / "left.png");
  const Picture right = read_picture(folder / "right.png");
  const HostImage<float> truth = read_floats(folder / "gt.pfm");
  const StereoRig rig = read_calibration({folder / "calib.txt"}).rig(left.size);
  BOOST_TEST(!rig.needs_remapping());
  on_every_device([&](Queue& queue) {
    const BlockMatchParameters parameters{.disparities = 64, .block = 11};
    const auto disparity = BlockMatcher(queue.device(), left.size, parameters)
                               .run(queue, to_grey(left), to_grey(right));
    const auto metres =
        DepthConverter(queue.device(), rig.geometry(), parameters.invalid()).run(queue, disparity);
    std::vector<double> errors;
    for (std::size_t i = 0; i < left.size.area(); ++i) {
      if (!std::isfinite(metres.pixels()[i]) || !std::isfinite(truth.pixels()[i])) continue;
      errors.push_back(
          std::abs(metres.pixels()[i] - 0.193001 * 999.421 / (truth.pixels()[i] + 32.778)));
    }
    BOOST_TEST(errors.size() > left.size.area() / 2);
    BOOST_TEST(median(errors) < 0.015);
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
