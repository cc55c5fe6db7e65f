#include "memory/page_claims.hpp"

#include <bifovea/platform/machine.hpp>

#include "backend.hpp"

namespace bifovea::detail {
namespace {

std::uintptr_t page() {
  static const std::uintptr_t bytes = system::page_bytes();
  return bytes;
}

}  // namespace

Pages Pages::around(const std::byte* first, std::size_t bytes) {
  const auto address = reinterpret_cast<std::uintptr_t>(first);
  return {address / page() * page(), round_up(address + bytes, page())};
}

Pages Pages::within(const std::byte* first, std::size_t bytes) {
  const auto address = reinterpret_cast<std::uintptr_t>(first);
  const std::uintptr_t start = round_up(address, page());
  return {start, std::max(start, (address + bytes) / page() * page())};
}

PageClaims::Ends::const_iterator PageClaims::overlapping(Pages pages) const {
  const auto after = ends_.lower_bound(pages.end);
  if (pages.bytes() == 0 || after == ends_.begin()) return ends_.end();
  return std::prev(after)->second > pages.start ? std::prev(after) : ends_.end();
}

PageClaims::Claim PageClaims::claim(Pages pages) {
  if (pages.bytes() == 0) return {Claim(), this};
  {
    const std::lock_guard lock(mutex_);
    if (overlapping(pages) != ends_.end()) return nullptr;
    ends_.emplace(pages.start, pages.end);
  }
  return {this, [start = pages.start](PageClaims* claims) {
            const std::lock_guard lock(claims->mutex_);
            claims->ends_.erase(start);
          }};
}

bool PageClaims::is_straddled_by(Pages pages) const {
  const std::lock_guard lock(mutex_);
  const auto held = overlapping(pages);
  return held != ends_.end() && (pages.start < held->first || pages.end > held->second);
}

}  // namespace bifovea::detail
