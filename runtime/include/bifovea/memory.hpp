// Buffers and images in a device's memory.
#pragma once

#include <cstddef>
#include <memory>
#include <type_traits>

#include <bifovea/device.hpp>
#include <bifovea/geometry.hpp>
#include <bifovea/host_image.hpp>

namespace bifovea {
namespace detail {

class Allocation;

/// Rows of bytes in device memory: the untyped form of a buffer or an image.
struct Region {
  std::shared_ptr<Allocation> allocation;
  std::size_t offset = 0;
  std::size_t pitch = 0;
  std::size_t row_bytes = 0;
  std::size_t rows = 0;
  std::size_t depth = 1;        ///< Slices of that many rows.
  std::size_t slice_pitch = 0;  ///< In bytes. It counts only where there are several.

  [[nodiscard]] Region slice(std::size_t z) const {
    return {allocation, offset + z * slice_pitch, pitch, row_bytes, rows};
  }
};

enum class Placement { device, mappable };

Region allocate_buffer(const Device& device, std::size_t count, std::size_t element_bytes);
Region allocate_image(const Device& device, Size size, std::size_t pixel_bytes, Placement placement,
                      int depth = 1);
std::shared_ptr<std::byte> allocate_pinned(const Device& device, std::size_t bytes);
std::size_t image_pitch(int width, std::size_t pixel_bytes);

/// Whether they have a byte in common. Views of one allocation with different pitches are taken to
/// have one if their ranges of addresses meet.
bool overlap(const Region& a, const Region& b);

}  // namespace detail

/// An array in device memory, not initialised. Copies share the memory.
template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Buffer(const Device& device, std::size_t count)
      : region_(detail::allocate_buffer(device, count, sizeof(T))) {}
  explicit Buffer(detail::Region region) : region_(std::move(region)) {}

  [[nodiscard]] std::size_t size() const { return region_.row_bytes / sizeof(T); }
  [[nodiscard]] const detail::Region& region() const { return region_; }

 private:
  detail::Region region_;
};

/// A pitched image in device memory, not initialised. Copies and views share the memory. It is the
/// typed view of one slice of a DeviceArray.
template <class Pixel>
class Image {
  static_assert(std::is_trivially_copyable_v<Pixel>);

 public:
  Image(const Device& device, Size size)
      : region_(detail::allocate_image(device, size, sizeof(Pixel), detail::Placement::device)) {}
  explicit Image(detail::Region region) : region_(std::move(region)) {}

  [[nodiscard]] Size size() const {
    return {static_cast<int>(region_.row_bytes / sizeof(Pixel)), static_cast<int>(region_.rows)};
  }
  /// The distance between rows in bytes.
  [[nodiscard]] std::size_t pitch() const { return region_.pitch; }
  [[nodiscard]] const detail::Region& region() const { return region_; }

  [[nodiscard]] Image view(Rect rect) const {
    detail::checked_inside(rect, size(), "a view");
    return Image({region_.allocation, region_.offset + rect.y * pitch() + rect.x * sizeof(Pixel),
                  pitch(), rect.width * sizeof(Pixel), static_cast<std::size_t>(rect.height)});
  }

 private:
  detail::Region region_;
};

/// A host image in page-locked memory, which a discrete card copies at the speed of the bus and
/// while the host does other work. Copies share the memory.
template <class Pixel>
class PinnedImage {
 public:
  PinnedImage(const Device& device, Size size)
      : size_(detail::checked_image_size(size)),
        pitch_(detail::image_pitch(size.width, sizeof(Pixel))),
        memory_(detail::allocate_pinned(device, pitch_ * size.height)) {}

  [[nodiscard]] HostView<Pixel> view() const {
    return {reinterpret_cast<Pixel*>(memory_.get()), size_, pitch_};
  }
  [[nodiscard]] const std::shared_ptr<std::byte>& memory() const { return memory_; }

 private:
  Size size_;
  std::size_t pitch_;
  std::shared_ptr<std::byte> memory_;
};

}  // namespace bifovea
