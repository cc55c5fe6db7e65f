#include <bifovea/internal/host_loan.hpp>

#include <algorithm>
#include <limits>
#include <numeric>

#include "device_state.hpp"
#include "memory/page_claims.hpp"

namespace bifovea::detail {
namespace {

/// The driver's record of pinned pages is shared by all its contexts, so this is too. It is never
/// destroyed, since a static object may hold a loan.
PageClaims& pages_in_use() {
  static auto& claims = *new PageClaims;
  return claims;
}

// Drivers silently copy anything less than whole pages. A loan is only read, so what else lies in
// them comes to no harm.
Pages pages_of(const HostRegion& host) {
  return Pages::around(host.data, span_bytes(host));
}

/// `first` points to the start of the pages.
std::shared_ptr<Allocation> lend_pages(const Device& device, Pages pages, std::byte* first) {
  PageClaims::Claim claim = pages_in_use().claim(pages);
  if (!claim) return nullptr;
  auto memory = device.state().backend->borrow_pages(first, pages.bytes());
  if (!memory) return nullptr;
  // The claim ends after the driver's buffer.
  return {new Allocation(device, std::move(memory)),
          [claim = std::move(claim)](Allocation* ending) mutable {
            delete ending;
            claim.reset();
          }};
}

}  // namespace

std::vector<std::optional<Region>> lend_regions(const Device& device,
                                                std::span<const HostRegion> hosts) {
  std::vector<std::optional<Region>> regions(hosts.size());
  if (!device.info().unified_memory) return regions;
  const std::size_t most_bytes = std::min<std::size_t>(device.info().max_allocation_bytes,
                                                       std::numeric_limits<std::uint32_t>::max());
  std::vector<std::size_t> order(hosts.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t i) { return pages_of(hosts[i]).start; });

  for (auto next = order.begin(); next != order.end();) {
    const auto first = next;
    Pages pages = pages_of(hosts[*first]);
    for (; next != order.end() && pages_of(hosts[*next]).start < pages.end; ++next)
      pages.end = std::max(pages.end, pages_of(hosts[*next]).end);
    if (pages.bytes() > most_bytes) continue;
    const auto offset_of = [&](std::size_t i) {
      return reinterpret_cast<std::uintptr_t>(hosts[i].data) - pages.start;
    };
    const auto loan = lend_pages(device, pages, hosts[*first].data - offset_of(*first));
    for (const std::size_t i : std::span(first, next)) {
      const HostRegion& host = hosts[i];
      if (loan && host.pitch <= most_bytes)
        regions[i] = Region{loan, offset_of(i), host.pitch, host.row_bytes, host.rows};
    }
  }
  return regions;
}

// The driver pins the partial pages at the two ends one by one, and those cannot reach out of a
// loan.
PageClaims::Claim claim_for_transfer(const HostRegion& host) {
  return pages_in_use().claim(Pages::within(host.data, span_bytes(host)));
}

}  // namespace bifovea::detail
