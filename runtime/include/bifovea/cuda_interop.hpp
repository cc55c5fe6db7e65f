// Working on the caller's own CUDA streams and memory. A CUDA Device uses its card's primary
// context, as the CUDA runtime, PyTorch and CuPy do.
#pragma once

#include <bifovea/runtime.hpp>

struct CUstream_st;  // Both cudaStream_t and CUstream point to this.

namespace bifovea::cuda {
namespace raw {

detail::Region borrow(const Device& device, void* pixels, Size size, std::size_t pitch,
                      std::size_t pixel_bytes, std::size_t alignment);
void* address(const detail::Region& region);

}  // namespace raw

/// A queue that puts its work on `stream` (null for the default stream), which must outlive it.
Queue wrap_stream(const Device& device, CUstream_st* stream, Timing timing = Timing::off);

/// An image over device memory that the caller keeps alive. `pitch` is in bytes.
template <class Pixel>
Image<Pixel> wrap_image(const Device& device, Pixel* pixels, Size size, std::size_t pitch) {
  return Image<Pixel>(raw::borrow(device, pixels, size, pitch, sizeof(Pixel), alignof(Pixel)));
}

CUstream_st* stream_of(const Queue& queue);

/// The device address of the image's first pixel.
template <class Pixel>
Pixel* address_of(const Image<Pixel>& image) {
  return static_cast<Pixel*>(raw::address(image.region()));
}

}  // namespace bifovea::cuda
