#include <bifovea/smoothing.hpp>
#include <opencv2/imgproc.hpp>

#include "tests/support/devices.hpp"
#include "tests/support/guarded_image.hpp"

namespace bifovea::test {
namespace {

cv::Mat copied(HostImage<float> image) {
  return cv::Mat(image.size().height, image.size().width, CV_32F, image.data()).clone();
}

}  // namespace

BOOST_AUTO_TEST_SUITE(opencv_smoothing)

BOOST_AUTO_TEST_CASE(pyramids_follow_pyr_down_and_filters_sep_filter_2d) {
  const Size size{131, 68};
  HostImage<float> pixels(size);
  std::ranges::copy(noise(size, 1).pixels(), pixels.data());
  on_every_device([&](Queue& queue) {
    const GuardedImage image(queue, pixels);
    const GaussianPyramid pyramid(queue.device(), size, 6);
    pyramid.run(queue, image.image());
    cv::Mat expected = copied(pixels);
    for (int level = 1; level < 6; ++level) {
      cv::pyrDown(expected, expected);
      BOOST_TEST(cv::norm(copied(queue.download(pyramid.level(level))), expected, cv::NORM_INF) <
                 1e-3);
    }

    const std::vector<float> slope{-2, 1, 3};
    SeparableFilter(queue.device(), size, slope, gaussian_taps(2))
        .run(queue, image.image(), image.image());
    cv::sepFilter2D(copied(pixels), expected, CV_32F, slope, cv::getGaussianKernel(13, 2, CV_32F));
    BOOST_TEST(cv::norm(copied(image.read(queue)), expected, cv::NORM_INF) < 1e-3);
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
