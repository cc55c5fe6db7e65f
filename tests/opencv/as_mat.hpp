#pragma once

#include <bifovea/host_image.hpp>
#include <opencv2/core.hpp>

namespace bifovea::test {

/// Over the same pixels.
template <class Pixel>
cv::Mat_<Pixel> as_mat(HostImage<Pixel>& image) {
  return {image.size().height, image.size().width, image.data()};
}

}  // namespace bifovea::test
