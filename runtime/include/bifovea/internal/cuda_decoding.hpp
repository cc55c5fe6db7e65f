// What NVDEC needs in order to decode into a CUDA device's memory.
#pragma once

#include <bifovea/queue.hpp>

struct CUctx_st;

namespace bifovea::cuda {

CUctx_st* context_for_decoder(const Device& device);

/// Rows that the decoder has mapped at a device address. It vouches for their extent.
detail::Region decoded_plane(const Device& device, const detail::HostRegion& plane);

}  // namespace bifovea::cuda
