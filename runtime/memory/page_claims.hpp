#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>

namespace bifovea::detail {

/// A run of whole pages of host memory, by address. It may be empty.
struct Pages {
  /// All that the bytes touch, and only those that they cover.
  static Pages around(const std::byte* first, std::size_t bytes);
  static Pages within(const std::byte* first, std::size_t bytes);

  [[nodiscard]] std::size_t bytes() const { return end - start; }

  std::uintptr_t start = 0;
  std::uintptr_t end = 0;
};

/// Runs of pages of which no two overlap. Any thread may use it, and it must outlive its claims.
class PageClaims {
 public:
  /// The pages are held until the last copy of this is dropped.
  using Claim = std::shared_ptr<const void>;

  /// Null if any of the pages is held.
  [[nodiscard]] Claim claim(Pages pages);

  /// Whether some of the pages lie in a claim, and others beyond that claim.
  [[nodiscard]] bool is_straddled_by(Pages pages) const;

 private:
  using Ends = std::map<std::uintptr_t, std::uintptr_t>;

  [[nodiscard]] Ends::const_iterator overlapping(Pages pages) const;

  mutable std::mutex mutex_;
  Ends ends_;  ///< By their starts.
};

struct HostRegion;

/// Keeps loans of host memory off the pages while a transfer runs. Null if one has them already.
PageClaims::Claim claim_for_transfer(const HostRegion& host);

}  // namespace bifovea::detail
