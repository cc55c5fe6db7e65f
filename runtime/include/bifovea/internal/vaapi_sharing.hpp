// cl_intel_va_api_media_sharing: VAAPI's surfaces as OpenCL images. It has not run on an Intel GPU.
#pragma once

#include <bifovea/queue.hpp>

namespace bifovea::opencl {

bool can_share_vaapi(const Device& device);

/// A context can share only the VADisplay that it was made with, so this makes a new one.
Device reopen_with_vaapi(const Device& device, void* display);
bool shares_vaapi(const Device& device);

/// Copies each plane of a surface to new memory. `planes` gives their extents.
std::vector<detail::Region> copy_vaapi_planes(Queue& queue, unsigned surface,
                                              std::span<const detail::HostRegion> planes);

}  // namespace bifovea::opencl
