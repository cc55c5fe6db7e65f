#pragma once

#include "core/variants/semi_global.hpp"

namespace bifovea::stereo {

/// The Search of kernels_cl/stereo/sgm_search.h.
struct Search {
  Size size;
  int min_disparity, candidates;
  int run, copy_length;
};

/// What the stages of semi-global matching hand to each other on the device.
struct SemiGlobalMemory {
  /// Throws a DeviceError, before it allocates, unless this and `other_bytes` fit.
  SemiGlobalMemory(const Device& device, Size size, const SemiGlobalParameters& parameters,
                   const tuning::PathShape& shape, std::size_t other_bytes);

  /// They take the place of the left descriptors once the paths are done.
  [[nodiscard]] const Buffer<std::uint32_t>& winners() const { return left_descriptors; }

  Search search;
  Buffer<std::uint32_t> sums;

  Buffer<std::uint32_t> right_descriptors;
  Buffer<std::uint32_t> left_descriptors;
  Buffer<std::uint8_t> greys;
  Buffer<std::uint32_t> claims;
};

}  // namespace bifovea::stereo
