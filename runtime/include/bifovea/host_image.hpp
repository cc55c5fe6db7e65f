// Images in the host's memory, and views of them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <type_traits>
#include <vector>

#include <bifovea/error.hpp>
#include <bifovea/geometry.hpp>

namespace bifovea {

/// Rows of pixels in host memory that someone else owns, such as a cv::Mat.
template <class Pixel>
class HostView {
 public:
  /// `pitch` is the distance between rows in bytes; 0 means that rows have no padding.
  HostView(Pixel* data, Size size, std::size_t pitch = 0)
      : data_(data),
        size_(detail::checked_image_size(size)),
        pitch_(pitch == 0 ? row_bytes() : pitch) {
    if (data == nullptr) throw ParameterError("a host image needs a pointer to its pixels");
    if (pitch_ < row_bytes() || pitch_ % alignof(Pixel) != 0) {
      throw ParameterError(detail::concat("a pitch of ", pitch_, " bytes does not suit rows of ",
                                          size.width, " pixels of ", sizeof(Pixel), " bytes"));
    }
  }

  operator HostView<const Pixel>() const requires(!std::is_const_v<Pixel>) {
    return {data_, size_, pitch_};
  }

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] std::size_t pitch() const { return pitch_; }
  [[nodiscard]] std::size_t row_bytes() const { return size_.width * sizeof(Pixel); }
  [[nodiscard]] Pixel* row(int y) const {
    using Byte = std::conditional_t<std::is_const_v<Pixel>, const std::byte, std::byte>;
    return reinterpret_cast<Pixel*>(reinterpret_cast<Byte*>(data_) + y * pitch_);
  }
  Pixel& operator()(int x, int y) const { return row(y)[x]; }

  [[nodiscard]] HostView view(Rect rect) const {
    detail::checked_inside(rect, size_, "a view");
    return {row(rect.y) + rect.x, rect.size(), pitch_};
  }

 private:
  Pixel* data_;
  Size size_;
  std::size_t pitch_;
};

/// An image in ordinary host memory, with no padding. Copying it copies the pixels.
template <class Pixel>
class HostImage {
 public:
  explicit HostImage(Size size, Pixel value = {})
      : size_(detail::checked_image_size(size)), pixels_(size.area(), value) {}

  explicit HostImage(HostView<const Pixel> source) : HostImage(source.size()) {
    for (int y = 0; y < size_.height; ++y) std::copy_n(source.row(y), size_.width, &(*this)(0, y));
  }

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] const std::vector<Pixel>& pixels() const { return pixels_; }
  [[nodiscard]] Pixel* data() { return pixels_.data(); }
  Pixel& operator()(int x, int y) { return pixels_[index(x, y)]; }
  const Pixel& operator()(int x, int y) const { return pixels_[index(x, y)]; }

  [[nodiscard]] HostView<Pixel> view() { return {pixels_.data(), size_}; }
  [[nodiscard]] HostView<const Pixel> view() const { return {pixels_.data(), size_}; }
  operator HostView<Pixel>() { return view(); }
  operator HostView<const Pixel>() const { return view(); }

  friend bool operator==(const HostImage&, const HostImage&) = default;

 private:
  [[nodiscard]] std::size_t index(int x, int y) const {
    return static_cast<std::size_t>(y) * size_.width + x;
  }

  Size size_;
  std::vector<Pixel> pixels_;
};

}  // namespace bifovea
