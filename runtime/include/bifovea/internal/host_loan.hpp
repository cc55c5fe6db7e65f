// Where memory is unified, kernels can read the host's pixels where they lie.
//
// Drivers pin whole pages for that. OpenCL leaves it undefined what happens if two such buffers
// overlap, and Intel's driver for Gen8 to Gen11 aborts; it does so too for a transfer that reaches
// out of one. So a page is in at most one loan or transfer at a time, in the whole process.
#pragma once

#include <optional>
#include <span>

#include <bifovea/runtime.hpp>

namespace bifovea::detail {

/// A region for each, which kernels may only read. Those that share pages share one loan. There is
/// none if the device has memory of its own or will not take the pixels, or if an earlier call has
/// any of their pages: a driver may have cached what they held then.
///
/// The pixels must stay as they are, and the regions be kept, until the kernels have run.
std::vector<std::optional<Region>> lend_regions(const Device& device,
                                                std::span<const HostRegion> hosts);

template <class Pixel>
std::optional<Image<Pixel>> lend_in_place(const Device& device, HostView<const Pixel> pixels) {
  const auto regions = lend_regions(device, std::array{host_region(pixels)});
  if (!regions[0]) return std::nullopt;
  return Image<Pixel>(*regions[0]);
}

}  // namespace bifovea::detail
