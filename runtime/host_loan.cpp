#include "runtime/host_loan.hpp"

#include <cstdint>
#include <limits>

#include "runtime/device_state.hpp"

namespace bifovea::detail {

// The loan takes in the whole of every page that the pixels touch, since drivers silently copy
// anything less. It is only read, so what else lies in those pages comes to no harm.
std::optional<Region> lend_region(const Device& device, const HostRegion& host) {
  if (!device.info().unified_memory) return std::nullopt;
  const std::size_t offset = reinterpret_cast<std::uintptr_t>(host.data) % backend::page_bytes;
  Region region{nullptr, offset, host.pitch, host.row_bytes, host.rows};
  const std::size_t bytes = round_up(offset + span_bytes(region), backend::page_bytes);
  constexpr std::size_t reach_of_kernels = std::numeric_limits<std::uint32_t>::max();
  if (std::max(bytes, host.pitch) >
      std::min(device.info().max_allocation_bytes, reach_of_kernels)) {
    return std::nullopt;
  }
  auto memory = device.state().backend->borrow_pages(host.data - offset, bytes);
  if (!memory) return std::nullopt;
  region.allocation = std::make_shared<Allocation>(device, std::move(memory), 0);
  return region;
}

}  // namespace bifovea::detail
