#pragma once

#include "python/core/array.hpp"

namespace bifovea::python {

/// The device memory behind one argument, kept from call to call. Nothing here needs the GIL.
class Staging {
 public:
  Staging();
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;
  ~Staging();

  /// Enqueues a copy of a host array.
  detail::Region upload(Queue& queue, const Array& array);
  /// Where kernels write what download() then brings to a host array.
  detail::Region target(const Device& device, const Array& array);
  void download(Queue& queue, const Array& array);

  /// Enqueues a copy of a colour image with its red and blue exchanged.
  detail::Region swap_red_and_blue(Queue& queue, const detail::Region& pixels, const Array& array);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace bifovea::python
