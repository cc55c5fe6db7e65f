#pragma once

#include <mutex>

#include "memory/memory_pool.hpp"

namespace bifovea::detail {

/// The memory behind a buffer or an image, and behind all its views.
class Allocation {
 public:
  /// From the device's pool, to which it goes back.
  Allocation(Device device, std::size_t bytes, Placement placement);
  /// Memory that the caller lends. With none, it is a stand-in: see stand_ins.hpp.
  Allocation(Device device, std::unique_ptr<backend::Memory> memory);
  Allocation(const Allocation&) = delete;
  Allocation& operator=(const Allocation&) = delete;
  ~Allocation();

  [[nodiscard]] const Device& device() const { return device_; }
  /// It may change until one of the three calls below has been made.
  [[nodiscard]] backend::Memory& memory() const { return *block_.memory; }
  /// 0 for memory that the caller lends.
  [[nodiscard]] std::size_t owned_bytes() const { return owned_bytes_; }

  [[nodiscard]] bool is_stand_in() const { return block_.memory == nullptr; }
  /// Whether no work has used it, so that it holds nothing.
  [[nodiscard]] bool is_untouched() const { return owned_bytes_ > 0 && !is_settled_; }

  /// Null, unless move_into() has made it a part of a larger allocation.
  [[nodiscard]] const std::shared_ptr<Allocation>& arena() const { return arena_; }
  [[nodiscard]] std::size_t start_in_arena() const { return start_in_arena_; }
  /// Not once a recording holds its address.
  [[nodiscard]] bool can_move() const {
    return owned_bytes_ > 0 && !arena_ && !is_exposed_ && !is_recorded_;
  }
  /// The caller has copied the contents.
  void move_into(std::shared_ptr<Allocation> arena, std::size_t start);

  /// Call it before work that uses the memory goes on the queue.
  void use_on(const std::shared_ptr<QueueLink>& queue);
  /// For a recording, which any queue may replay.
  void settle();
  /// For an address that is given out. We cannot follow that work, so the memory is not pooled.
  void expose();

 private:
  void settle_for(const QueueLink* queue);
  void release_block();

  Device device_;
  std::shared_ptr<Allocation> arena_;
  std::size_t start_in_arena_ = 0;
  Block block_;
  std::vector<Fence> inherited_;  ///< Those of the block as it came from the pool.
  std::size_t owned_bytes_ = 0;
  std::mutex mutex_;
  bool is_settled_ = false;
  bool is_exposed_ = false;
  bool is_recorded_ = false;
};

}  // namespace bifovea::detail
