// Arrays whose pixel type is known only at run time, with any number of slices.
//
//     DeviceArray batch(device, {{ElementType::f16, 3}, {640, 480}, 8});
//     DeviceArray photo = queue.upload(HostArray(picture));
//     Image<Rgb> typed = photo.image<Rgb>();
#pragma once

#include <vector>

#include <bifovea/array_shape.hpp>
#include <bifovea/host_image.hpp>
#include <bifovea/memory.hpp>

namespace bifovea {

/// Pixels in host memory, with no padding: slice after slice, and row after row.
class HostArray {
 public:
  /// Filled with zeros.
  explicit HostArray(const ArrayShape& shape);

  template <class Pixel>
  explicit HostArray(const HostImage<Pixel>& image)
      : HostArray({pixel_type_of<Pixel>(), image.size()}) {
    std::ranges::copy(image.pixels(), view<Pixel>().row(0));
  }

  [[nodiscard]] const ArrayShape& shape() const { return shape_; }
  [[nodiscard]] const std::vector<std::byte>& bytes() const { return bytes_; }

  /// Where slice `z` starts.
  [[nodiscard]] std::byte* data(int z = 0) { return bytes_.data() + start_of(z); }
  [[nodiscard]] const std::byte* data(int z = 0) const { return bytes_.data() + start_of(z); }

  /// Each throws a ParameterError unless the pixels are of this type.
  template <class Pixel>
  [[nodiscard]] HostView<Pixel> view(int z = 0) {
    detail::require_pixel_type(shape_.pixel, pixel_type_of<Pixel>());
    return {reinterpret_cast<Pixel*>(data(z)), shape_.size};
  }
  template <class Pixel>
  [[nodiscard]] HostImage<Pixel> image(int z = 0) const {
    detail::require_pixel_type(shape_.pixel, pixel_type_of<Pixel>());
    return HostImage<Pixel>(HostView(reinterpret_cast<const Pixel*>(data(z)), shape_.size));
  }

  friend bool operator==(const HostArray&, const HostArray&) = default;

 private:
  [[nodiscard]] std::size_t start_of(int z) const;

  ArrayShape shape_;
  std::vector<std::byte> bytes_;
};

/// Pixels in device memory, not initialised, of less than 4 GiB in all. Copies and views share the
/// memory. A kernel takes one as an ARRAY parameter.
class DeviceArray {
 public:
  DeviceArray(const Device& device, const ArrayShape& shape);
  DeviceArray(detail::Region region, PixelType pixel) : region_(std::move(region)), pixel_(pixel) {}

  template <class Pixel>
  DeviceArray(const Image<Pixel>& image) : DeviceArray(image.region(), pixel_type_of<Pixel>()) {}

  [[nodiscard]] ArrayShape shape() const;
  [[nodiscard]] PixelType pixel() const { return pixel_; }
  /// The distances between rows and between slices, in bytes.
  [[nodiscard]] std::size_t pitch() const { return region_.pitch; }
  [[nodiscard]] std::size_t slice_pitch() const { return region_.slice_pitch; }
  [[nodiscard]] const detail::Region& region() const { return region_; }

  /// `count` slices, from slice `first`.
  [[nodiscard]] DeviceArray slices(int first, int count = 1) const;
  /// That part of every slice.
  [[nodiscard]] DeviceArray view(Rect rect) const;

  /// Throws a ParameterError unless it is one slice of this type.
  template <class Pixel>
  [[nodiscard]] Image<Pixel> image() const {
    require_image(pixel_type_of<Pixel>());
    return Image<Pixel>(region_);
  }

 private:
  void require_image(PixelType wanted) const;

  detail::Region region_;
  PixelType pixel_;
};

}  // namespace bifovea
