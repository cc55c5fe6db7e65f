#pragma once

#include <string>

#include <bifovea/bench/timing.hpp>

namespace bifovea::bench {

/// An algorithm that is built on a device, with its inputs. Every run returns when its result is
/// complete, and may use any queue of the device.
class Trial {
 public:
  Trial() = default;
  Trial(const Trial&) = delete;
  Trial& operator=(const Trial&) = delete;
  virtual ~Trial() = default;

  /// One frame, from inputs in ordinary host memory to results there. It needs no upload().
  virtual void run_from_host(Queue& queue) = 0;

  /// Puts the inputs on the device, for all that follows.
  virtual void upload(Queue& queue) = 0;
  virtual void run(Queue& queue) = 0;
  [[nodiscard]] virtual int frames_per_run() const { return 1; }

  virtual Times time(Queue& queue, const Method& method) {
    return time_calls([&] { run(queue); }, method);
  }
  /// As time(), with as little work as gives a checksum.
  virtual void run_through(Queue& queue) { run(queue); }
  /// Of the result, straight after either of those two.
  virtual std::string checksum(Queue& queue) = 0;

  /// After time().
  virtual Times time_with_transfers(Queue& queue, const Method& method) {
    return time_calls([&] { run_from_host(queue); }, method);
  }
};

template <class Pixel>
Image<Pixel> uploaded(Queue& queue, const HostImage<Pixel>& pixels) {
  Image<Pixel> image(queue.device(), pixels.size());
  queue.upload(pixels, image);
  return image;
}

}  // namespace bifovea::bench
