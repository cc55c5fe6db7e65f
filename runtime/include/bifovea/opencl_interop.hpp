// Working on the caller's own OpenCL context, queues and buffers. Each is retained while in use.
#pragma once

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 120
#endif
#include <CL/cl.h>

#include <bifovea/runtime.hpp>

namespace bifovea::opencl {
namespace raw {

detail::Region borrow(const Device& device, cl_mem buffer, std::size_t offset, Size size,
                      std::size_t pitch, std::size_t pixel_bytes, std::size_t alignment);

}  // namespace raw

Device wrap_device(cl_context context, cl_device_id device, DeviceOptions options = {});

/// `queue` must be an in-order queue of the device's context.
Queue wrap_queue(const Device& device, cl_command_queue queue);

/// An image that starts `offset` bytes into a buffer of the device's context. `pitch` is in bytes.
template <class Pixel>
Image<Pixel> wrap_image(const Device& device, cl_mem buffer, Size size, std::size_t pitch,
                        std::size_t offset = 0) {
  return Image<Pixel>(
      raw::borrow(device, buffer, offset, size, pitch, sizeof(Pixel), alignof(Pixel)));
}

}  // namespace bifovea::opencl
