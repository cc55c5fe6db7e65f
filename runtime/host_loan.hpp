// Where memory is unified, kernels can read the host's pixels where they lie.
#pragma once

#include <optional>

#include <bifovea/runtime.hpp>

namespace bifovea::detail {

/// Nothing if the device has memory of its own, or will not take these pixels.
std::optional<Region> lend_region(const Device& device, const HostRegion& host);

/// An image that kernels may only read. The pixels must stay as they are until those have run.
template <class Pixel>
std::optional<Image<Pixel>> lend_in_place(const Device& device, HostView<const Pixel> pixels) {
  std::optional<Region> region = lend_region(device, host_region(pixels));
  if (!region) return std::nullopt;
  return Image<Pixel>(std::move(*region));
}

}  // namespace bifovea::detail
