// How a host-in call gets its pixels to the device: in place where memory is unified, else through
// a spare image that is made at the first need.
//
//     const auto input = detail::lend(queue, pixels, spare);
//     run(queue, input.image(), output);
#pragma once

#include <exception>
#include <tuple>

#include <bifovea/internal/device_access.hpp>
#include <bifovea/internal/failed_waits.hpp>
#include <bifovea/internal/host_loan.hpp>

namespace bifovea::detail {

/// Waits for the queue as it ends, so that no kernel reads the caller's pixels after the call has
/// returned or thrown.
class Loan {
 public:
  explicit Loan(Queue* reading) : reading_(reading) {}
  Loan(const Loan&) = delete;
  Loan& operator=(const Loan&) = delete;
  ~Loan() {
    if (reading_ == nullptr) return;
    if (std::uncaught_exceptions() > exceptions_before_) {
      drain(*reading_);
    } else {
      finish_and_report_later(*reading_);
    }
  }

 private:
  Queue* reading_;
  int exceptions_before_ = std::uncaught_exceptions();
};

/// An Image, or a Frame.
template <class Held>
class Lent {
 public:
  Lent(Held image, Queue* reading) : image_(std::move(image)), loan_(reading) {}
  [[nodiscard]] const Held& image() const { return image_; }

 private:
  Held image_;
  Loan loan_;
};

template <class Pixel>
bool suits(const Image<Pixel>& spare, const Queue& queue, Size size) {
  return spare.size() == size && device_of(spare.region()) == queue.device();
}

/// For a spare that is kept from call to call: it is pinned, which is fast but slow to allocate.
template <class Pixel>
Image<Pixel> copy_in(Queue& queue, HostView<const Pixel> pixels,
                     std::optional<SharedImage<Pixel>>& spare) {
  if (!spare || !suits(spare->image(), queue, pixels.size()))
    spare.emplace(queue.device(), pixels.size());
  spare->upload(queue, pixels);
  return spare->image();
}

template <class Pixel>
Image<Pixel> copy_in(Queue& queue, HostView<const Pixel> pixels,
                     std::optional<Image<Pixel>>& spare) {
  if (!spare || !suits(*spare, queue, pixels.size())) spare.emplace(queue.device(), pixels.size());
  queue.upload(pixels, *spare);
  return *spare;
}

/// For a call with several inputs, which may share pages: what lend() takes as `in_place`.
template <class... Hosts>
std::vector<std::optional<Region>> lend_together(Queue& queue, const Hosts&... hosts) {
  // A recording would go on reading the pixels.
  std::ignore = queue.live("transfer");
  return lend_regions(queue.device(), std::array{hosts...});
}

template <class Pixel, class Spare, class Held = Image<Pixel>>
Lent<Held> lend(Queue& queue, HostView<const Pixel> pixels, std::optional<Spare>& spare,
                const std::optional<Region>& in_place) {
  if (in_place) return {Image<Pixel>(*in_place), &queue};
  return {copy_in(queue, pixels, spare), nullptr};
}

template <class Pixel, class Spare>
Lent<Image<Pixel>> lend(Queue& queue, HostView<const Pixel> pixels, std::optional<Spare>& spare) {
  return lend(queue, pixels, spare, lend_together(queue, host_region(pixels))[0]);
}

/// For a call that keeps nothing.
template <class Pixel>
Lent<Image<Pixel>> lend(Queue& queue, HostView<const Pixel> pixels) {
  std::optional<Image<Pixel>> spare;
  return lend(queue, pixels, spare);
}

}  // namespace bifovea::detail
