#include <bifovea/internal/text.hpp>
#include <bifovea/internal/vaapi_sharing.hpp>

#include "device_state.hpp"
#include "opencl/objects.hpp"

namespace bifovea::opencl {
namespace {

// The extension's own header needs libva's.
constexpr cl_context_properties vaapi_display_property = 0x4097;
using ImageOfSurface = cl_mem(CL_API_CALL*)(cl_context, cl_mem_flags, unsigned* surface,
                                            cl_uint plane, cl_int*);
using PassSurfaces = cl_int(CL_API_CALL*)(cl_command_queue, cl_uint, const cl_mem*, cl_uint,
                                          const cl_event*, cl_event*);

const Context* opencl_side_of(const Device& device) {
  return dynamic_cast<const Context*>(device.state().backend.get());
}

cl_platform_id platform_of(const Context& context) {
  cl_platform_id platform = nullptr;
  context.device().getInfo(CL_DEVICE_PLATFORM, &platform);
  return platform;
}

template <class Function>
Function extension_call(const Context& context, const char* name) {
  void* found = clGetExtensionFunctionAddressForPlatform(platform_of(context), name);
  if (found == nullptr) throw DeviceError(detail::concat(context.info.id, " has no ", name));
  return reinterpret_cast<Function>(found);
}

}  // namespace

bool can_share_vaapi(const Device& device) {
  const Context* context = opencl_side_of(device);
  return context != nullptr && detail::contains(context->device().getInfo<CL_DEVICE_EXTENSIONS>(),
                                                "cl_intel_va_api_media_sharing");
}

Device reopen_with_vaapi(const Device& device, void* display) {
  const Context& plain = *opencl_side_of(device);
  std::array<cl_context_properties, 5> properties{
      CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(platform_of(plain)),
      vaapi_display_property, reinterpret_cast<cl_context_properties>(display), 0};
  cl_int status = CL_SUCCESS;
  cl::Context sharing(plain.device(), properties.data(), nullptr, nullptr, &status);
  check(status, plain.info.id, "share VAAPI's surfaces");
  return detail::make_device(
      std::make_unique<Context>(std::move(sharing), plain.device(), plain.info),
      device.state().options);
}

bool shares_vaapi(const Device& device) {
  const Context* context = opencl_side_of(device);
  return context != nullptr &&
         std::ranges::count(context->context().getInfo<CL_CONTEXT_PROPERTIES>(),
                            vaapi_display_property) > 0;
}

std::vector<detail::Region> copy_vaapi_planes(Queue& queue, unsigned surface,
                                              std::span<const detail::HostRegion> planes) {
  const Context& context = *opencl_side_of(queue.device());
  const cl::CommandQueue& commands = handle_of(queue.live("take in a decoded frame"));
  const auto image_of =
      extension_call<ImageOfSurface>(context, "clCreateFromVA_APIMediaSurfaceINTEL");
  const auto acquire =
      extension_call<PassSurfaces>(context, "clEnqueueAcquireVA_APIMediaSurfacesINTEL");
  const auto release =
      extension_call<PassSurfaces>(context, "clEnqueueReleaseVA_APIMediaSurfacesINTEL");
  const auto checked = [&](cl_int status) {
    check(status, context.info.id, "read a VAAPI surface (try software decoding)");
  };

  std::vector<detail::Region> copies;
  for (const detail::HostRegion& plane : planes) {
    cl_int status = CL_SUCCESS;
    const cl::Image2D image(
        image_of(context.context()(), CL_MEM_READ_ONLY, &surface, copies.size(), &status));
    checked(status);
    const std::size_t pixel_bytes = image.getImageInfo<CL_IMAGE_ELEMENT_SIZE>();
    const std::size_t width = detail::divide_up(plane.row_bytes, pixel_bytes);
    const auto memory =
        detail::allocate_buffer(queue.device(), width * plane.rows, pixel_bytes).allocation;
    queue.use(memory.get(), "a plane");
    checked(acquire(commands(), 1, &image(), 0, nullptr, nullptr));
    checked(commands.enqueueCopyImageToBuffer(image,
                                              static_cast<const Memory&>(memory->memory()).buffer,
                                              {0, 0, 0}, {width, plane.rows, 1}, 0));
    checked(release(commands(), 1, &image(), 0, nullptr, nullptr));
    copies.push_back({memory, 0, width * pixel_bytes, plane.row_bytes, plane.rows});
  }
  return copies;
}

}  // namespace bifovea::opencl
