#include <algorithm>

#include <bifovea/opencl_interop.hpp>

#include "device_state.hpp"
#include "opencl/objects.hpp"

namespace bifovea::opencl {
namespace {

constexpr bool retain = true;

const Context& context_of(const Device& device) {
  const auto* context = dynamic_cast<const Context*>(device.state().backend.get());
  if (context == nullptr) throw ParameterError(device.info().id + " is not an OpenCL device");
  return *context;
}

}  // namespace

Device wrap_device(cl_context context, cl_device_id device, DeviceOptions options) {
  if (context == nullptr) throw ParameterError("the OpenCL context is null");
  cl::Context retained(context, retain);
  for (const cl::Device& member : retained.getInfo<CL_CONTEXT_DEVICES>()) {
    if (member() != device) continue;
    return detail::make_device(
        std::make_unique<Context>(std::move(retained), member, describe(member)), options);
  }
  throw ParameterError("the OpenCL device does not belong to the context");
}

Queue wrap_queue(const Device& device, cl_command_queue queue) {
  const Context& context = context_of(device);
  if (queue == nullptr) throw ParameterError("the OpenCL queue is null");
  cl::CommandQueue retained(queue, retain);
  if (retained.getInfo<CL_QUEUE_CONTEXT>()() != context.context()() ||
      retained.getInfo<CL_QUEUE_DEVICE>()() != context.device()()) {
    throw ParameterError("the OpenCL queue belongs to another context or device");
  }
  const cl_command_queue_properties properties = retained.getInfo<CL_QUEUE_PROPERTIES>();
  if ((properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0) {
    throw ParameterError("the OpenCL queue runs out of order; bifovea needs an in-order queue");
  }
  return {device, adopt_queue(std::move(retained), device.info().id),
          (properties & CL_QUEUE_PROFILING_ENABLE) != 0 ? Timing::on : Timing::off};
}

detail::Region raw::borrow(const Device& device, cl_mem buffer, std::size_t offset, Size size,
                           std::size_t pitch, std::size_t pixel_bytes, std::size_t alignment) {
  const Context& context = context_of(device);
  if (buffer == nullptr) throw ParameterError("the OpenCL buffer is null");
  const cl::Buffer retained(buffer, retain);
  if (retained.getInfo<CL_MEM_CONTEXT>()() != context.context()()) {
    throw ParameterError("the OpenCL buffer belongs to another context");
  }
  detail::Region region = detail::borrow_image(device, std::make_unique<Memory>(retained), offset,
                                               size, pitch, pixel_bytes, alignment);
  const std::size_t needed = offset + detail::span_bytes(region);
  if (const std::size_t bytes = retained.getInfo<CL_MEM_SIZE>(); needed > bytes) {
    throw ParameterError(detail::concat("the image needs ", needed,
                                        " bytes, but the OpenCL buffer has only ", bytes));
  }
  return region;
}

}  // namespace bifovea::opencl
