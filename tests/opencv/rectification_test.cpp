#include <bifovea/depth_files.hpp>
#include <opencv2/calib3d.hpp>
#include <opencv2/imgproc.hpp>

#include "tests/support/devices.hpp"
#include "tests/support/files.hpp"
#include "tests/support/random_maps.hpp"
#include "tests/support/wall_scene.hpp"

namespace bifovea::test {
namespace {

constexpr Size size{640, 480};
const cv::Size cv_size{size.width, size.height};

template <class Values>
cv::Mat matrix(const Values& values, int rows = 3) {
  return cv::Mat(std::vector(values.begin(), values.end()), true).reshape(1, rows);
}

template <class Pixel>
cv::Mat copy_of(HostImage<Pixel> image) {
  constexpr int depth = alignof(Pixel) == 1 ? CV_8U : alignof(Pixel) == 2 ? CV_16U : CV_32F;
  return cv::Mat(image.size().height, image.size().width,
                 CV_MAKETYPE(depth, sizeof(Pixel) / alignof(Pixel)), image.data())
      .clone();
}

double difference(const cv::Mat& a, const cv::Mat& b) {
  return cv::norm(a, b, cv::NORM_INF);
}

WallScene scene_with(std::size_t coefficients, Side side = Side::right) {
  WallScene scene(size, side);
  for (Camera& camera : scene.cameras) {
    camera.distortion = {camera.distortion[0],
                         0.06,
                         0.002,
                         -0.001,
                         -0.01,
                         0.03,
                         0.01,
                         -0.02,
                         0.002,
                         -0.001,
                         0.001,
                         0.003,
                         0.02,
                         -0.03};
    camera.distortion.resize(coefficients);
  }
  return scene;
}

template <class Pixel>
void check_remap(Queue& queue) {
  const HostImage<Pixel> image = noise<Pixel>({97, 61}, 1);
  const HostImage<MapPoint> map = random_map({211, 103}, image.size(), 2);
  cv::Mat expected;
  cv::remap(copy_of(image), expected, copy_of(map), cv::noArray(), cv::INTER_LINEAR);
  const Remapper remapper(queue.device(), {image.size(), expected.channels(), 8 * alignof(Pixel)});
  BOOST_TEST(difference(copy_of(remapper.run(queue, image, map)), expected) <= alignof(Pixel) - 1);
}

/// A board of 9x6 corners, 40 mm apart and 0.75 m off, by OpenCV's model of the lens.
HostImage<std::uint8_t> board_photo(const Camera& camera, const Pose& pose) {
  std::vector<cv::Point2d> points;
  points.reserve(size.area());
  for (int i = 0; i < size.width * size.height; ++i)
    points.emplace_back(i % size.width, i / size.width);
  cv::undistortPoints(std::vector(points), points, matrix(camera.matrix), camera.distortion);
  const cv::Matx33d back = cv::Matx33d(pose.rotation.data()).t();
  const cv::Vec3d origin = -(back * cv::Vec3d(pose.translation.data()));
  HostImage<std::uint8_t> image(size);
  std::ranges::transform(points, image.data(), [&](cv::Point2d point) {
    const cv::Vec3d ray = back * cv::Vec3d(point.x, point.y, 1);
    const cv::Vec3d hit = origin + ray * ((0.75 - origin[2]) / ray[2]);
    const double x = (hit[0] - 0.05) / 0.04;
    const double y = hit[1] / 0.04 + 0.5;
    const auto wave = [](double at) { return std::clamp(8 * std::sin(at * CV_PI), -1.0, 1.0); };
    const bool on_board = std::abs(x) < 5 && y > -3 && y < 4;
    return static_cast<std::uint8_t>(on_board ? 128 + 100 * wave(x) * wave(y) : 228);
  });
  return image;
}

std::vector<cv::Point2f> rectified_corners(Queue& queue, const RectifiedCamera& camera,
                                           const HostImage<std::uint8_t>& photo) {
  const cv::Mat image = copy_of(
      Remapper(queue.device(), {size, 1, 8}).run(queue, photo, rectification_map(camera, size)));
  std::vector<cv::Point2f> corners;
  BOOST_TEST_REQUIRE(cv::findChessboardCorners(image, {9, 6}, corners));
  cv::cornerSubPix(image, corners, {5, 5}, {-1, -1}, {cv::TermCriteria::COUNT, 30, 0});
  return corners;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(opencv_rectification)

BOOST_AUTO_TEST_CASE(remapping_is_equal_in_8_bits_and_within_a_level_in_16) {
  on_every_device([](Queue& queue) {
    check_remap<std::uint8_t>(queue);
    check_remap<Rgb>(queue);
    check_remap<std::uint16_t>(queue);
    check_remap<Rgb16>(queue);
  });
}

BOOST_AUTO_TEST_CASE(rotations_and_projections_are_those_of_stereo_rectify) {
  for (const Side side : {Side::right, Side::left, Side::below, Side::above}) {
    for (const double alpha : {-1.0, 0.0, 0.4, 1.0}) {
      const WallScene scene = scene_with(side == Side::right ? 14 : 5, side);
      const auto& [left, right] = scene.cameras;
      std::array<cv::Mat, 5> expected;
      cv::stereoRectify(matrix(left.matrix), left.distortion, matrix(right.matrix),
                        right.distortion, cv_size, matrix(scene.pose.rotation),
                        matrix(scene.pose.translation), expected[0], expected[1], expected[2],
                        expected[3], expected[4], cv::CALIB_ZERO_DISPARITY, alpha);
      const StereoRig rig = scene.rig(alpha);
      BOOST_TEST(difference(matrix(rig.left.rotation), expected[0]) < 1e-12);
      BOOST_TEST(difference(matrix(rig.right.rotation), expected[1]) < 1e-12);
      // OpenCV 4.6 zooms to an image that is a pixel larger; later versions do not.
      const double tolerance = alpha < 0 ? 1e-3 : 3;
      BOOST_TEST(difference(matrix(rig.left.projection), expected[2]) < tolerance);
      BOOST_TEST(difference(matrix(rig.right.projection), expected[3]) < tolerance);
    }
  }
}

BOOST_AUTO_TEST_CASE(maps_are_those_of_init_undistort_rectify_map) {
  for (const std::size_t coefficients : {0, 4, 5, 8, 12, 14}) {
    const RectifiedCamera camera = scene_with(coefficients).rig(1).right;
    cv::Mat expected;
    cv::initUndistortRectifyMap(matrix(camera.raw.matrix), camera.raw.distortion,
                                matrix(camera.rotation), matrix(camera.projection), cv_size,
                                CV_32FC2, expected, cv::noArray());
    BOOST_TEST(difference(copy_of(rectification_map(camera, size)), expected) < 1e-4);
  }
}

BOOST_AUTO_TEST_CASE(fisheye_maps_are_those_of_cv_fisheye) {
  const Camera lens{
      {250, 0, 322, 0, 251, 236, 0, 0, 1}, {-0.02, 0.03, -0.01, 0.001}, Lens::fisheye};
  const RectifiedCamera camera = rectify(lens, lens, WallScene(size).pose, size, 0).left;
  std::array<cv::Mat, 2> planes;
  cv::fisheye::initUndistortRectifyMap(matrix(lens.matrix), lens.distortion,
                                       matrix(camera.rotation), matrix(camera.projection), cv_size,
                                       CV_32FC1, planes[0], planes[1]);
  cv::Mat expected;
  cv::merge(planes, expected);
  BOOST_TEST(difference(copy_of(rectification_map(camera, size)), expected) < 1e-4);
  BOOST_TEST(cv::checkRange(planes[0], true, nullptr, -1, size.width));
  BOOST_TEST(cv::checkRange(planes[1], true, nullptr, -1, size.height));
}

BOOST_AUTO_TEST_CASE(corners_share_rows_whichever_form_opencv_wrote) {
  const WallScene scene = scene_with(8);
  const auto& [left, right] = scene.cameras;
  const std::array photos{board_photo(left, {}), board_photo(right, scene.pose)};
  const TemporaryFolder folder;
  for (const char* name : {"rig.yml", "rig.xml", "rig.json"}) {
    cv::FileStorage file(folder / name, cv::FileStorage::WRITE);
    file << "time"
         << "Mon 12:30"
         << "imageSize" << cv_size << "roi" << cv::Rect(1, 2, 3, 4);
    file << "M1" << matrix(left.matrix) << "D1" << matrix(left.distortion, 1);
    file << "M2" << matrix(right.matrix) << "D2" << matrix(right.distortion, 8);
    file << "R" << matrix(scene.pose.rotation) << "T"
         << cv::Vec3d(scene.pose.translation.data()) * 1000;
    file.release();
    const StereoRig rig = read_calibration({folder / name}).rig(size);
    on_every_device([&](Queue& queue) {
      const auto first = rectified_corners(queue, rig.left, photos[0]);
      const auto second = rectified_corners(queue, rig.right, photos[1]);
      const double scale = rig.geometry().focal() * rig.geometry().baseline;
      for (std::size_t i = 0; i < first.size(); ++i) {
        BOOST_TEST(std::abs(first[i].y - second[i].y) < 0.2);
        BOOST_TEST(std::abs(scale / (first[i].x - second[i].x) - 0.75) < 0.02);
      }
    });
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
