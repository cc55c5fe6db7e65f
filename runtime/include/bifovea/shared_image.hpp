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
      : image_(detail::allocate_image(device, size, sizeof(Pixel), detail::Placement::mappable)) {
    if (!device.info().unified_memory) pinned_.emplace(device, size);
  }
  SharedImage(SharedImage&&) noexcept = default;
  SharedImage& operator=(SharedImage&&) noexcept = default;
  ~SharedImage() = default;

  [[nodiscard]] const Image<Pixel>& image() const { return image_; }

  /// `fill` must set every pixel. Later work on the queue sees them.
  void write(Queue& queue, const std::function<void(HostView<Pixel>)>& fill) {
    if (!pinned_) return map(queue, detail::Direction::to_device, fill);
    if (upload_) upload_->wait();
    fill(pinned_->view());
    upload_ = queue.start_upload(*pinned_, image_);
  }

  /// Waits for the queue's earlier work, then shows the pixels to `use`.
  void read(Queue& queue, const std::function<void(HostView<const Pixel>)>& use) {
    if (!pinned_) return map(queue, detail::Direction::to_host, use);
    if (upload_) queue.wait_for(*upload_);
    queue.start_download(image_, *pinned_).wait();
    use(pinned_->view());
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
  template <class Use>
  void map(Queue& queue, detail::Direction direction, const Use& use) {
    detail::with_mapping(queue, image_.region(), direction, [&](std::byte* data) {
      use(HostView<Pixel>(reinterpret_cast<Pixel*>(data), image_.size(), image_.pitch()));
    });
  }

  Image<Pixel> image_;
  std::optional<PinnedImage<Pixel>> pinned_;
  std::optional<Event> upload_;
};

}  // namespace bifovea
