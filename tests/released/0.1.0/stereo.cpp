// From a pair of images to disparities, metres and points.
#include <bifovea/calibration.hpp>
#include <bifovea/depth.hpp>
#include <bifovea/stereo.hpp>
#include <bifovea/stereo_pipeline.hpp>

#include "expect.hpp"
#include "scenes.hpp"

namespace released {
namespace {

using Disparity = HostImage<std::int16_t>;

constexpr BlockMatchParameters brief_blocks{.disparities = 16, .block = 9};
constexpr SemiGlobalParameters brief_paths{.disparities = 16};

static_assert(disparity_scale == 16 && TileMatchParameters::largest_side >= 256);
static_assert(BlockMatchParameters::most_disparities >= 1024);
static_assert(BlockMatchParameters::disparity_limit >= 2047);
static_assert(SemiGlobalParameters::most_disparities >= 512);
static_assert(SemiGlobalParameters::highest_penalty >= 4000);

/// By its call for the host, its call for the device, and a recording of that.
template <class Result, class Sample>
HostImage<Result> matched(Queue& queue, auto matcher, const HostImage<Sample>& left,
                          const HostImage<Sample>& right) {
  matcher = moved(std::move(matcher));
  HostImage<Result> result = matcher.run(queue, left, right);
  const Image<Sample> first = uploaded(queue, left), second = uploaded(queue, right);
  const Image<Result> direct(queue.device(), result.size()), later(queue.device(), result.size());
  matcher.run(queue, first, second, direct);
  queue.replay(queue.record([&] { matcher.run(queue, first, second, later); }));
  expect(queue.download(direct) == result && queue.download(later) == result);
  return result;
}

Disparity by_blocks(Queue& queue, const BlockMatchParameters& parameters) {
  return matched<std::int16_t>(queue, BlockMatcher(queue.device(), scene_size, parameters),
                               stereo_view(0), stereo_view(1));
}

Disparity by_paths(Queue& queue, const SemiGlobalParameters& parameters) {
  return matched<std::int16_t>(queue, SemiGlobalMatcher(queue.device(), scene_size, parameters),
                               stereo_view(0), stereo_view(1));
}

void block_matching(Queue& queue) {
  const BlockMatchParameters usual;
  expect(usual.disparities == 64 && usual.min_disparity == 0 && usual.block == 21);
  expect(usual.prefilter == Prefilter::x_sobel && usual.prefilter_size == 9);
  expect(usual.prefilter_cap == 31 && usual.texture == 10 && usual.uniqueness == 15);
  expect(usual.left_right_check == -1 && usual.speckle_size == 0 && usual.speckle_range == 0);
  expect(!usual.left_region && !usual.right_region && suggested_disparities(640) == 128);
  BlockMatcher by_default(queue.device(), scene_size);
  expect_digest(by_default.run(queue, stereo_view(0), stereo_view(1)), "a8b28915");
  expect_digest(by_blocks(queue, brief_blocks), "afdabaae");

  const BlockMatchParameters every{.disparities = 16,
                                   .min_disparity = -2,
                                   .block = 9,
                                   .prefilter = Prefilter::normalized,
                                   .prefilter_size = 7,
                                   .prefilter_cap = 20,
                                   .texture = 600,
                                   .uniqueness = 5,
                                   .left_right_check = 1,
                                   .speckle_size = 12,
                                   .speckle_range = 8,
                                   .left_region = Rect{2, 3, 90, 60},
                                   .right_region = Rect{1, 0, 94, 62}};
  every.validate();
  const std::int16_t invalid = every.invalid();
  expect(invalid == -48 && every.max_disparity() == 13);
  expect(brief_blocks.valid_region(scene_size) == Rect{19, 4, 73, 56});
  const Disparity result = by_blocks(queue, every);
  expect_digest(result, "118ff1d6");
  expect(result == by_blocks(queue, {16, -2, 9, Prefilter::normalized, 7, 20, 600, 5, 1, 12, 8,
                                     Rect{2, 3, 90, 60}, Rect{1, 0, 94, 62}}));
  expect_throw<ParameterError>([] { BlockMatchParameters{.block = -1}.validate(); });
}

void semi_global_matching(Queue& queue) {
  const SemiGlobalParameters usual;
  expect(usual.disparities == 64 && usual.min_disparity == 0 && usual.paths == 8);
  expect(usual.p1 == 12 && usual.p2 == 55 && usual.uniqueness == 10 && usual.sub_pixel);
  expect(usual.median && usual.left_right_check == 1 && usual.speckle_size == 100);
  expect(usual.speckle_range == 16 && usual.bits == 16);
  SemiGlobalMatcher by_default(queue.device(), scene_size);
  expect_digest(by_default.run(queue, stereo_view(0), stereo_view(1)), "5cf80960");
  expect_digest(by_paths(queue, brief_paths), "c215148a");

  const SemiGlobalParameters every{.disparities = 16,
                                   .min_disparity = -2,
                                   .paths = 4,
                                   .p1 = 5,
                                   .p2 = 40,
                                   .uniqueness = 3,
                                   .sub_pixel = false,
                                   .median = false,
                                   .left_right_check = 2,
                                   .speckle_size = 12,
                                   .speckle_range = 32,
                                   .bits = 12};
  every.validate();
  expect(every.invalid() == -48 && every.max_disparity() == 13);
  const Disparity result = by_paths(queue, every);
  expect_digest(result, "fd55c35f");
  expect(result == by_paths(queue, {16, -2, 4, 5, 40, 3, false, false, 2, 12, 32, 12}));

  const auto deep = [](const Grey& view) {
    return drawn<std::uint16_t>(scene_size,
                                [&](int x, int y) { return 16 * view(x, y) + (x + y) % 16; });
  };
  const Disparity of_12_bits =
      matched<std::int16_t>(queue, SemiGlobalMatcher(queue.device(), scene_size, every),
                            deep(stereo_view(0)), deep(stereo_view(1)));
  expect_digest(of_12_bits, "626cbf38");
  expect_throw<ParameterError>([] { SemiGlobalParameters{.paths = -1}.validate(); });
}

void tile_matching(Queue& queue) {
  const TileMatchParameters usual, own{.tile = {8, 6}, .disparities = 12};
  own.validate();
  expect(usual.tile == Size{11, 11} && !usual.disparities && usual.disparities_for(96) == 24);
  expect(TileMatchParameters{{8, 6}, 12}.disparities_for(96) == 12);
  expect(TileMatcher(queue.device(), scene_size).output_size() == Size{8, 5});
  const HostImage<std::uint16_t> tiles = matched<std::uint16_t>(
      queue, TileMatcher(queue.device(), scene_size, own), stereo_view(0), stereo_view(1));
  expect_digest(tiles, "8fdee224");
  const HostImage<float> pixels = to_pixels(tiles);
  expect(pixels.size() == Size{12, 10} && pixels(1, 1) == 4 && pixels(6, 4) == 9);
}

void filling(Queue& queue) {
  const auto is_hole = [](int x, int y) { return within({20, 10, 6, 5}, x, y); };
  const auto holed =
      drawn<std::int16_t>(scene_size, [&](int x, int y) { return is_hole(x, y) ? -48 : 72; });
  const HostImage<float> pixels = to_pixels(holed, -48);
  expect(pixels(0, 0) == 4.5F && std::isinf(pixels(20, 10)));

  DisparityFiller filler = moved(DisparityFiller(queue.device(), scene_size, -48));
  const Disparity filled = filler.run(queue, holed);
  const Image<std::int16_t> in_place = uploaded(queue, holed);
  filler.run(queue, in_place);
  expect(filled == Disparity(scene_size, 72) && queue.download(in_place) == filled);
}

constexpr Matrix3 camera_matrix{100, 0, 48, 0, 100, 32, 0, 0, 1};

StereoRig bent_rig() {
  const Camera camera{.matrix = camera_matrix, .distortion = {-0.05, 0, 0, 0}};
  return rectify(camera, camera, {.translation = {-0.1, 0, 0}}, scene_size);
}

void cameras(Queue& /*queue*/) {
  expect(Camera{}.matrix == identity_matrix && Camera{}.distortion.empty());
  expect(Camera{}.lens == Lens::standard && identity_matrix == Matrix3{1, 0, 0, 0, 1, 0, 0, 0, 1});
  const Camera fisheye{.matrix = camera_matrix, .distortion = {0, 0, 0, 0}, .lens = Lens::fisheye};
  fisheye.validate();
  expect_throw<ParameterError>([] { Camera{camera_matrix, {1}, Lens::standard}.validate(); });
  const Matrix3 turn = rotation_about(Vector3{0, 0, 0.5});
  expect_near(turn[0], 0.8775826);
  expect_near(turn[1], -0.4794255);

  const Matrix3x4 projection{100, 0, 48, 0, 0, 100, 32, 0, 0, 0, 1, 0};
  const RectifiedCamera wide{.raw = fisheye, .rotation = identity_matrix, .projection = projection};
  const HostImage<MapPoint> map = rectification_map(wide, scene_size);
  expect_near(map(88, 32).x, 86.0506, 1e-3);  // 48 + 100 atan(0.4)
  expect_near(map(88, 32).y, 32, 1e-3);

  const Camera plain{camera_matrix};
  StereoRig rig{.size = scene_size,
                .left = {plain, identity_matrix, projection},
                .right = {plain, identity_matrix, projection}};
  expect_throw<ParameterError>([&] { rig.validate(); });
  rig.right.projection[3] = -10;
  const StereoRig copy{rig.size, rig.left, rig.right};
  copy.validate();
  expect(!copy.needs_remapping() && bent_rig().needs_remapping());
  const DepthGeometry geometry = copy.geometry();
  expect(geometry.focal_x == 100 && geometry.focal_y == 100 && geometry.side == Side::right);
  expect(geometry.centre_x == 48 && geometry.centre_y == 32 && geometry.offset == 0);
  expect_near(geometry.baseline, 0.1);
}

void rectification(Queue& /*queue*/) {
  const Camera camera{camera_matrix, {-0.05, 0, 0, 0}};
  const auto geometry_for = [&](const Pose& pose, double alpha) {
    return rectify(camera, camera, pose, scene_size, alpha).geometry();
  };
  const Pose beside{.rotation = identity_matrix, .translation = {-0.1, 0, 0}};
  expect(Pose{}.rotation == identity_matrix && Pose{}.translation == Vector3{0, 0, 0});
  expect(geometry_for(beside, -1).focal() == bent_rig().geometry().focal());
  expect(geometry_for(beside, 0).focal() > geometry_for(beside, 1).focal());
  expect(geometry_for({identity_matrix, {0.1, 0, 0}}, -1).side == Side::left);
  expect(geometry_for({identity_matrix, {0, -0.1, 0}}, -1).side == Side::below);
  expect(geometry_for({identity_matrix, {0, 0.1, 0}}, -1).side == Side::above);
  expect(matched_size({3, 2}, Side::left) == Size{3, 2});
  expect(matched_size({3, 2}, Side::above) == Size{2, 3});
  const DepthGeometry upright{100, 200, 48, 32, 0.1, 0, Side::below};
  expect(upright.is_vertical() && upright.focal() == 200 && !DepthGeometry{}.is_vertical());
}

void depths_and_points(Queue& queue) {
  const DepthGeometry geometry{.focal_x = 100,
                               .focal_y = 50,
                               .centre_x = 1,
                               .centre_y = 2,
                               .baseline = 0.5,
                               .offset = 1,
                               .side = Side::right};
  const auto disparity = drawn<std::int16_t>({3, 1}, [](int x, int /*y*/) {
    return std::array{-16, 64, 384}[x];
  });
  const DepthConverter converter(queue.device(), geometry, -16);
  const HostImage<float> metres = converter.run(queue, disparity);
  expect(std::isinf(metres(0, 0)) && metres(1, 0) == 10 && metres(2, 0) == 2);

  const Image<float> far(queue.device(), {3, 1});
  const Image<std::uint16_t> near(queue.device(), {3, 1});
  DepthConverter(converter).run(queue, uploaded(queue, disparity), far);
  DepthConverter(queue.device(), geometry, -16, 5).run(queue, uploaded(queue, disparity), near);
  expect(queue.download(far) == metres);
  expect(queue.download(near).pixels() == std::vector<std::uint16_t>{0, 0, 2000});

  const std::vector<CloudPoint> points =
      point_cloud(metres, HostImage<Rgb>({3, 1}, {1, 2, 3}), geometry);
  const auto [x, y, z, colour] = points.at(1);
  expect(points.size() == 2 && points[0].z == 10 && z == 2 && colour == Rgb{1, 2, 3});
  expect_near(x, 0.02);
  expect_near(y, -0.08);
}

void pipelines(Queue& queue) {
  const Device& device = queue.device();
  const FrameFormat format{scene_size, 1};
  const Grey left = stereo_view(0), right = stereo_view(1);
  const Image<std::int16_t> disparity(device, scene_size);
  StereoPipeline usual(device, format, format);
  usual.run(queue, left, right, disparity);
  expect(queue.download(disparity) == by_blocks(queue, {}));
  expect(usual.rectified_left() == nullptr && usual.rectified_right() == nullptr);

  StereoPipeline plain = moved(StereoPipeline(device, format, format, {brief_paths, false, {}}));
  plain.run(queue, uploaded(queue, left), uploaded(queue, right), disparity);
  expect(queue.download(disparity) == by_paths(queue, brief_paths));

  const StereoRig rig = bent_rig();
  const StereoPipelineParameters parameters{.method = brief_blocks, .fill = true, .rig = rig};
  StereoPipeline whole(device, format, format, parameters);
  whole.run(queue, left, right, disparity);
  const Disparity found = queue.download(disparity);
  expect(std::as_const(whole).invalid() == -16 && found(10, 30) != whole.invalid());
  expect_near(found(30, 20), 4 * 16, 8);
  expect_near(found(62, 27), 9 * 16, 8);
  const auto is_rectified = [&](const Frame* frame, const Grey& raw,
                                const RectifiedCamera& camera) {
    return queue.download(std::get<Image<std::uint8_t>>(*frame)) ==
           Remapper(device, format).run(queue, raw, rectification_map(camera, scene_size));
  };
  expect(is_rectified(std::as_const(whole).rectified_left(), left, rig.left));
  expect(is_rectified(std::as_const(whole).rectified_right(), right, rig.right));
}

}  // namespace
}  // namespace released

int main(int argc, char** argv) {
  using namespace released;
  return run(argc, argv,
             {block_matching, semi_global_matching, tile_matching, filling, cameras, rectification,
              depths_and_points, pipelines});
}
