#pragma once

#include <mutex>

#include "runtime/device_state.hpp"

namespace bifovea::test {

/// Hands out a real device's memory full of a pattern, and with more of it past the end.
class Guards {
 public:
  explicit Guards(Device real) : real_(std::move(real)) {}

  std::shared_ptr<detail::Allocation> allocate(std::size_t bytes, detail::Placement placement);

  /// Lists each allocation whose guard was written to, once all work is complete. Empty if there is
  /// none. Those that were released are kept until this call.
  [[nodiscard]] std::string overruns();

 private:
  Device real_;
  std::mutex mutex_;
  std::vector<detail::Region> guards_;
};

}  // namespace bifovea::test
