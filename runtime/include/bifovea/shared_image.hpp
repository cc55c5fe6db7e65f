// An image that the host and the device both use, with no copy where they share memory.
#pragma once

#include <functional>
#include <optional>

#include <bifovea/memory.hpp>
#include <bifovea/queue.hpp>

namespace bifovea {
namespace detail {

/// Maps the region, calls `use` on it, and unmaps it even if `use` throws.
void with_mapping(Queue& queue, const Region& region, Direction direction,
                  const std::function<void(std::byte*)>& use);

/// The untyped form of a SharedImage.
class SharedRegion {
 public:
  SharedRegion(const Device& device, Size size, std::size_t pixel_bytes);
  SharedRegion(SharedRegion&&) noexcept = default;
  SharedRegion& operator=(SharedRegion&&) noexcept = default;
  ~SharedRegion() = default;

  [[nodiscard]] const Region& region() const { return region_; }

  void write(Queue& queue, const std::function<void(const HostRegion&)>& fill);
  void read(Queue& queue, const std::function<void(const HostRegion&)>& use);

 private:
  [[nodiscard]] HostRegion rows_at(std::byte* data) const;

  Region region_;
  std::shared_ptr<std::byte> pinned_;  ///< Null where memory is unified.
  std::optional<Event> upload_;
};

}  // namespace detail

/// A device image that the host also writes or reads, by the fastest way that the device has:
/// in place where memory is unified, and through a pinned copy on a discrete card.
///
///     frame.write(queue, [&](HostView<std::uint8_t> pixels) { camera.read_into(pixels); });
///     matcher.run(queue, frame.image(), ...);
template <class Pixel>
class SharedImage {
 public:
  SharedImage(const Device& device, Size size)
      : shared_(device, size, sizeof(Pixel)), image_(shared_.region()) {}
  SharedImage(SharedImage&&) noexcept = default;
  SharedImage& operator=(SharedImage&&) noexcept = default;
  ~SharedImage() = default;

  [[nodiscard]] const Image<Pixel>& image() const { return image_; }

  /// `fill` must set every pixel. Later work on the queue sees them.
  void write(Queue& queue, const std::function<void(HostView<Pixel>)>& fill) {
    shared_.write(queue, [&](const detail::HostRegion& rows) { fill(view_of(rows)); });
  }

  /// Waits for the queue's earlier work, then shows the pixels to `use`.
  void read(Queue& queue, const std::function<void(HostView<const Pixel>)>& use) {
    shared_.read(queue, [&](const detail::HostRegion& rows) { use(view_of(rows)); });
  }

  void upload(Queue& queue, HostView<const Pixel> from) {
    detail::require_size("the host image", from.size(), image_.size());
    write(queue, [&](HostView<Pixel> to) {
      for (int y = 0; y < to.size().height; ++y) {
        std::copy_n(from.row(y), to.size().width, to.row(y));
      }
    });
  }

  [[nodiscard]] HostImage<Pixel> download(Queue& queue) {
    std::optional<HostImage<Pixel>> copy;
    read(queue, [&](HostView<const Pixel> from) { copy.emplace(from); });
    return std::move(*copy);
  }

 private:
  [[nodiscard]] HostView<Pixel> view_of(const detail::HostRegion& rows) const {
    return {reinterpret_cast<Pixel*>(rows.data), image_.size(), rows.pitch};
  }

  detail::SharedRegion shared_;
  Image<Pixel> image_;
};

}  // namespace bifovea
