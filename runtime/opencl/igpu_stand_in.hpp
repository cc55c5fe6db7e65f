// With BIFOVEA_AS_IGPU set, every OpenCL device stands in for an Intel integrated GPU: it is given
// the kernels and shapes of one, and is held to its limits. docs/internals/intel-kernels.md lists
// the values.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include <bifovea/device.hpp>

#include "memory/page_claims.hpp"

namespace bifovea::opencl {

struct SubGroupOffer {
  std::vector<std::size_t> intel_widths;
  bool khronos = false;
};

class IgpuStandIn {
 public:
  /// "plain", "8", "16", "32" or "khronos". Throws a DeviceError on any other.
  explicit IgpuStandIn(std::string_view setting);
  static std::optional<IgpuStandIn> from_environment();

  /// The device, with the least limits that any iGPU has. A GPU keeps its own number of units, so
  /// that the shapes fill it; any other device has a UHD 620's.
  [[nodiscard]] DeviceInfo disguise(DeviceInfo device) const;

  /// Throws a DeviceError unless the device has the sub-groups that were asked for.
  void require_sub_groups(const DeviceInfo& device, const SubGroupOffer& offer) const;

  /// Intel's driver aborts on a loan of host pages that overlaps another, and on a transfer that
  /// reaches out of one. These throw a DeviceError instead. The loan lasts as long as the claim.
  [[nodiscard]] static detail::PageClaims::Claim admit_loan(const std::byte* first,
                                                            std::size_t bytes);
  static void admit_transfer(const std::byte* first, std::size_t bytes);

  /// No extension and no optional feature, as under a driver for Haswell.
  [[nodiscard]] bool plain() const { return lanes_ == LaneSupport::local_memory; }

 private:
  LaneSupport lanes_ = LaneSupport::local_memory;
  int width_ = DeviceInfo{}.lane_count;
};

}  // namespace bifovea::opencl
