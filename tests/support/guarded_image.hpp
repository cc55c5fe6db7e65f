#pragma once

#include "tests/support/checks.hpp"
#include "tests/support/random_images.hpp"

#include <bifovea/runtime.hpp>

namespace bifovea::test {

/// A device image that is an unaligned view into junk, with an odd pitch. Reading it back checks
/// that the junk around it is untouched.
template <class Pixel>
class GuardedImage {
 public:
  GuardedImage(Queue& queue, Size size)
      : inside_{3, 2, size.width, size.height},
        junk_(noise<Pixel>({(size.width + 8) | 1, size.height + 4}, 0xbad)),
        whole_(unpadded(queue.device(), junk_.size())),
        image_(whole_.view(inside_)) {
    queue.upload(junk_, whole_);
  }

  GuardedImage(Queue& queue, const HostImage<Pixel>& pixels) : GuardedImage(queue, pixels.size()) {
    queue.upload(pixels, image_);
  }

  [[nodiscard]] const Image<Pixel>& image() const { return image_; }

  HostImage<Pixel> read(Queue& queue) const {
    HostImage<Pixel> whole = queue.download(whole_);
    HostImage<Pixel> pixels(whole.view().view(inside_));
    for (int y = inside_.y; y < inside_.bottom(); ++y) {
      std::copy_n(&junk_(inside_.x, y), inside_.width, &whole(inside_.x, y));
    }
    BOOST_TEST_INFO("the guard around the image");
    BOOST_TEST(same_pixels(whole, junk_));
    return pixels;
  }

  /// An image with no padding at all, whose last pixel is the last byte of its buffer.
  static Image<Pixel> unpadded(const Device& device, Size size) {
    detail::Region region = Buffer<Pixel>(device, size.area()).region();
    region.pitch = region.row_bytes = size.width * sizeof(Pixel);
    region.rows = size.height;
    return Image<Pixel>(region);
  }

 private:
  Rect inside_;
  HostImage<Pixel> junk_;
  Image<Pixel> whole_;
  Image<Pixel> image_;
};

}  // namespace bifovea::test
