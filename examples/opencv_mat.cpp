// Matches cv::Mats where they lie, and compares the result with cv::StereoBM's.
#include <iostream>
#include <opencv2/calib3d.hpp>
#include <opencv2/imgcodecs.hpp>

#include <bifovea/stereo.hpp>
using namespace bifovea;

// A view copies nothing. It takes the Mat's step, so a region of a larger Mat works too.
template <class Pixel>
HostView<const Pixel> view_of(const cv::Mat_<Pixel>& mat) {
  return {mat[0], {mat.cols, mat.rows}, mat.step};
}

int main() {
  const cv::Rect region(8, 4, 240, 160);
  const cv::Mat1b left = cv::imread("left.png", cv::IMREAD_GRAYSCALE)(region);
  const cv::Mat1b right = cv::imread("right.png", cv::IMREAD_GRAYSCALE)(region);

  Queue queue(Device::open());
  BlockMatcher matcher(queue.device(), {left.cols, left.rows}, {.disparities = 64, .block = 11});
  HostImage<std::int16_t> disparity = matcher.run(queue, view_of(left), view_of(right));
  const cv::Mat1s ours(left.rows, left.cols, disparity.data());  // No copy this way either.

  cv::Mat theirs;
  cv::StereoBM::create(64, 11)->compute(left, right, theirs);
  const int different = cv::countNonZero(ours != theirs);
  std::cout << cv::countNonZero(ours >= 0) << " matched, " << different << " different\n";
  return different == 0 ? 0 : 1;
}
