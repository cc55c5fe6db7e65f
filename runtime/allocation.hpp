#pragma once

#include <mutex>

#include "memory_pool.hpp"

namespace bifovea::detail {

/// The memory behind a buffer or an image, and behind all its views.
class Allocation {
 public:
  /// From the device's pool, to which it goes back.
  Allocation(Device device, std::size_t bytes, Placement placement);
  /// Memory that the caller lends.
  Allocation(Device device, std::unique_ptr<backend::Memory> memory);
  Allocation(const Allocation&) = delete;
  Allocation& operator=(const Allocation&) = delete;
  ~Allocation();

  [[nodiscard]] const Device& device() const { return device_; }
  /// It may change until one of the three calls below has been made.
  [[nodiscard]] backend::Memory& memory() const { return *block_.memory; }
  /// 0 for memory that the caller lends.
  [[nodiscard]] std::size_t owned_bytes() const { return owned_bytes_; }

  /// Call it before work that uses the memory goes on the queue.
  void use_on(const std::shared_ptr<QueueLink>& queue);
  /// For a recording, which any queue may replay.
  void settle();
  /// For an address that is given out. We cannot follow that work, so the memory is not pooled.
  void expose();

 private:
  void settle_for(const QueueLink* queue);

  Device device_;
  Block block_;
  std::vector<Fence> inherited_;  ///< Those of the block as it came from the pool.
  std::size_t owned_bytes_ = 0;
  std::mutex mutex_;
  bool is_settled_ = false;
  bool is_exposed_ = false;
};

}  // namespace bifovea::detail
