// Grey conversion, resizing and integral images, each equal to OpenCV's. Every `run` enqueues its
// work and returns at once; its images may be views, and must not overlap.
//
//     GreyConverter(device).run(queue, photo, grey);
//     Resizer(device, grey.size(), small.size()).run(queue, grey, small);
#pragma once

#include <cstdint>
#include <memory>

#include <bifovea/runtime.hpp>

namespace bifovea {

/// Grey is (9798 R + 19235 G + 3735 B + 16384) >> 15. It takes images of any size.
class GreyConverter {
 public:
  /// As the channels lie in memory. A cv::Mat has them as `bgr`.
  enum Order { rgb, bgr };

  explicit GreyConverter(const Device& device, Order order = rgb);

  void run(Queue& queue, const Image<Rgb>& colour, const Image<std::uint8_t>& grey) const;
  /// Uploads, converts, waits and downloads.
  HostImage<std::uint8_t> run(Queue& queue, HostView<const Rgb> colour) const;

 private:
  Kernel convert_;
};

/// Bilinear, with no blur beforehand, as cv::resize with INTER_LINEAR_EXACT.
class Resizer {
 public:
  Resizer(const Device& device, Size from, Size to);
  Resizer(Resizer&& other) noexcept;
  Resizer& operator=(Resizer&& other) noexcept;
  ~Resizer();

  void run(Queue& queue, const Image<std::uint8_t>& input, const Image<std::uint8_t>& output) const;
  /// Uploads, resizes, waits and downloads.
  HostImage<std::uint8_t> run(Queue& queue, HostView<const std::uint8_t> input) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

struct Integrals {
  HostImage<std::uint32_t> sums;
  HostImage<std::uint64_t> squares;
  HostImage<std::uint32_t> tilted;
};

/// The tables of cv::integral, one wider and one taller than the image. Those of 32 bits wrap,
/// which leaves the sum over any rectangle of up to 2^24 pixels right. It serves one queue at a
/// time.
class Integrator {
 public:
  Integrator(const Device& device, Size size);
  Integrator(Integrator&& other) noexcept;
  Integrator& operator=(Integrator&& other) noexcept;
  ~Integrator();

  [[nodiscard]] Size table_size() const;

  /// Entry (X, Y) sums the pixels with x < X and y < Y.
  void sums(Queue& queue, const Image<std::uint8_t>& image, const Image<std::uint32_t>& table);
  /// The same, of the pixels' squares.
  void squares(Queue& queue, const Image<std::uint8_t>& image, const Image<std::uint64_t>& table);
  /// Entry (X, Y) sums the pixels with y < Y and |x - X + 1| < Y - y. It is made from the sums.
  void tilted(Queue& queue, const Image<std::uint32_t>& sums, const Image<std::uint32_t>& table);

  /// Uploads, makes all three, waits and downloads.
  Integrals run(Queue& queue, HostView<const std::uint8_t> image);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace bifovea
