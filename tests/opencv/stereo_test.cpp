// Equality with cv::StereoBM itself.
#include <bifovea/io.hpp>
#include <opencv2/calib3d.hpp>

#include <bifovea/reference/stereo.hpp>

#include "tests/opencv/as_mat.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/files.hpp"
#include "tests/support/random_images.hpp"
#include "tests/support/stereo_pairs.hpp"

namespace bifovea::test {
namespace {

cv::Rect as_cv(const std::optional<Rect>& rect) {
  return rect ? cv::Rect(rect->x, rect->y, rect->width, rect->height) : cv::Rect();
}

HostImage<std::int16_t> opencv_match(StereoPair pair, const BlockMatchParameters& p) {
  cv::setNumThreads(1);
  const auto matcher = cv::StereoBM::create(p.disparities, p.block);
  matcher->setMinDisparity(p.min_disparity);
  matcher->setPreFilterType(p.prefilter == Prefilter::x_sobel
                                ? cv::StereoBM::PREFILTER_XSOBEL
                                : cv::StereoBM::PREFILTER_NORMALIZED_RESPONSE);
  matcher->setPreFilterSize(p.prefilter_size);
  matcher->setPreFilterCap(p.prefilter_cap);
  matcher->setTextureThreshold(p.texture);
  matcher->setUniquenessRatio(p.uniqueness);
  matcher->setDisp12MaxDiff(p.left_right_check);
  matcher->setSpeckleWindowSize(p.speckle_size);
  matcher->setSpeckleRange(p.speckle_range);
  matcher->setROI1(as_cv(p.left_region));
  matcher->setROI2(as_cv(p.right_region));

  // Two of its defects: it may leave rows unwritten, and it overruns the last row by the minimum.
  HostImage<std::int16_t> result(pair.left.size(), p.invalid());
  matcher->compute(as_mat(pair.left), as_mat(pair.right), as_mat(result));
  const Rect valid = p.valid_region(result.size());
  std::fill_n(&result(0, valid.bottom()), std::max(p.min_disparity, 0), p.invalid());
  return result;
}

void check_pair(const std::string& name, const BlockMatchParameters& parameters) {
  const auto read = [&](const std::string& side) {
    const char* ending = name == "aloe-full" ? ".jpg" : ".png";
    return to_grey(read_picture(data_folder() / "stereo" / name / (side + ending)));
  };
  const StereoPair pair{read("left"), read("right")};
  const auto expected = opencv_match(pair, parameters);
  BOOST_TEST_INFO_SCOPE(name << ", " << describe(pair.left.size(), parameters));
  BOOST_TEST(count_valid(expected, parameters) > 1000);
  on_every_device([&](Queue& queue) {
    BOOST_TEST(same_pixels(block_match(queue, pair, parameters), expected));
  });
}

}  // namespace

BOOST_AUTO_TEST_SUITE(opencv_real_pairs, *boost::unit_test::precondition(has_data))

BOOST_AUTO_TEST_CASE(the_small_pairs) {
  for (const char* name :
       {"tsukuba", "venus", "cones", "books", "dolls", "aloe", "plastic", "motorcycle"}) {
    check_pair(name, {});
    check_pair(name,
               {.block = 11, .left_right_check = 1, .speckle_size = 100, .speckle_range = 32});
    check_pair(name, {.min_disparity = -9,
                      .block = 11,
                      .prefilter = Prefilter::normalized,
                      .texture = 300,
                      .uniqueness = 0,
                      .left_right_check = 0});
    check_pair(name, {.min_disparity = 8,
                      .block = 11,
                      .left_region = Rect{90, 20, 250, 200},
                      .right_region = Rect{9, 30, 340, 250}});
  }
}

BOOST_AUTO_TEST_CASE(wide_costs) {
  check_pair("cones", {.disparities = 80, .block = 41, .prefilter_cap = 63, .uniqueness = 5});
}

BOOST_AUTO_TEST_CASE(full_size_aloe) {
  check_pair("aloe-full", {.disparities = 256, .block = 11});
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(opencv_reference)

BOOST_AUTO_TEST_CASE(the_reference_equals_opencv_on_random_settings) {
  Random random(1);
  for (int trial = 0; trial < 150; ++trial) {
    BlockMatchParameters p{
        .disparities = 16 * random.between(1, 3),
        .min_disparity = random.between(-30, 0),
        .block = 2 * random.between(2, 13) + 1,
        .prefilter = random.one_in(2) ? Prefilter::normalized : Prefilter::x_sobel,
        .prefilter_size = 2 * random.between(2, 7) + 1,
        .prefilter_cap = random.between(1, 63),
        .texture = random.between(0, 300),
        .uniqueness = random.between(0, 20),
        .speckle_size = random.between(0, 30),
        .speckle_range = random.between(0, 32)};
    // Beyond these, OpenCV's check reads wrong costs.
    if (p.block <= 21 && p.prefilter_cap <= 31) p.left_right_check = random.between(-1, 2);
    const Size size{random.between(100, 140), random.between(30, 45)};
    const StereoPair pair = patchwork(size, p.min_disparity, p.disparities, trial);
    BOOST_TEST_INFO(describe(size, p));
    BOOST_TEST(
        same_pixels(reference::block_match(pair.left, pair.right, p), opencv_match(pair, p)));
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
