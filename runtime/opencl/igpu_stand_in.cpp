#include "opencl/igpu_stand_in.hpp"

#include <algorithm>

#include <bifovea/error.hpp>
#include <bifovea/internal/text.hpp>
#include <bifovea/platform/environment.hpp>

namespace bifovea::opencl {

using detail::concat;

namespace {

/// Apart from the front end's claims, which it is there to check.
detail::PageClaims& pinned_pages() {
  static auto& pinned = *new detail::PageClaims;
  return pinned;
}

}  // namespace

IgpuStandIn::IgpuStandIn(std::string_view setting) {
  if (setting == "8" || setting == "16" || setting == "32") {
    lanes_ = LaneSupport::intel_sub_groups;
    width_ = std::stoi(std::string(setting));
  } else if (setting == "khronos") {
    lanes_ = LaneSupport::khronos_sub_groups;
  } else if (setting != "plain") {
    throw DeviceError(
        concat("BIFOVEA_AS_IGPU must be plain, 8, 16, 32 or khronos, not \"", setting, '"'));
  }
}

std::optional<IgpuStandIn> IgpuStandIn::from_environment() {
  const auto setting = system::environment("BIFOVEA_AS_IGPU");
  return setting ? std::optional(IgpuStandIn(*setting)) : std::nullopt;
}

DeviceInfo IgpuStandIn::disguise(DeviceInfo device) const {
  // Reports and stored tunings go by the name, and must not pass for the device's own.
  device.name += " (as an iGPU)";
  if (device.kind != DeviceKind::gpu) {
    device.compute_units = 24;
    device.items_per_unit = DeviceInfo{}.items_per_unit;
  }
  device.kind = DeviceKind::gpu;
  device.max_group_size = std::min(device.max_group_size, 256);
  device.local_memory_bytes = std::min(device.local_memory_bytes, std::size_t{32} << 10);
  device.unified_memory = true;
  device.lane_support = lanes_;
  device.lane_count = width_;
  device.registers_per_item = DeviceInfo{}.registers_per_item;
  device.compute_capability = 0;
  return device;
}

void IgpuStandIn::require_sub_groups(const DeviceInfo& device, const SubGroupOffer& offer) const {
  const bool intel = lanes_ == LaneSupport::intel_sub_groups;
  if (plain() || (intel ? std::ranges::count(offer.intel_widths, width_) > 0 : offer.khronos))
    return;
  throw DeviceError(
      concat("BIFOVEA_AS_IGPU asks for ",
             intel ? concat("Intel's sub-groups of ", width_) : "Khronos's sub-groups", ", which ",
             device.id, " does not have"));
}

detail::PageClaims::Claim IgpuStandIn::admit_loan(const std::byte* first, std::size_t bytes) {
  if (auto claim = pinned_pages().claim(detail::Pages::around(first, bytes))) return claim;
  throw DeviceError("two loans of host memory overlap, on which Intel's driver would abort");
}

void IgpuStandIn::admit_transfer(const std::byte* first, std::size_t bytes) {
  if (!pinned_pages().is_straddled_by(detail::Pages::within(first, bytes))) return;
  throw DeviceError(
      "a transfer overlaps a loan of host memory, on which Intel's driver would abort");
}

}  // namespace bifovea::opencl
