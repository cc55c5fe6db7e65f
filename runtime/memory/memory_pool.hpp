// Device memory that was dropped, kept for the next allocation. docs/internals/memory.md explains.
#pragma once

#include <list>
#include <mutex>
#include <optional>
#include <vector>

#include "backend.hpp"
#include "queues/queue_link.hpp"

namespace bifovea::detail {

/// Work that may still be using a block: what `queue` was given before `done`.
struct Fence {
  std::shared_ptr<QueueLink> queue;
  std::uint64_t epoch;
  std::shared_ptr<backend::Event> done = nullptr;  ///< Marked when the block is dropped.

  [[nodiscard]] bool passed() const { return queue->epoch > epoch || (done && done->passed()); }
};

struct Block {
  std::unique_ptr<backend::Memory> memory;
  std::size_t bytes = 0;
  Placement placement = Placement::device;
  std::vector<Fence> fences = {};

  /// Whether work on `queue` may use it with no wait. Null stands for any queue.
  [[nodiscard]] bool is_free_for(const QueueLink* queue) const;
};

/// Any thread may use it.
class MemoryPool {
 public:
  explicit MemoryPool(backend::Device& device);

  /// A kept block if one fits, else a new one. The kept one may be busy; see exchange().
  Block take(std::size_t bytes, Placement placement);
  /// Replaces `busy`, which has no contents yet, by a block that is free for `queue`.
  void exchange(Block& busy, std::size_t bytes, const QueueLink* queue);
  /// Keeps it, and frees the oldest blocks that then exceed the limit.
  void give_back(Block block) noexcept;

  [[nodiscard]] std::size_t kept_bytes() const;
  [[nodiscard]] std::size_t limit() const;
  void set_limit(std::size_t bytes);
  /// Frees the oldest blocks until at most `bytes` are kept.
  void trim_to(std::size_t bytes) noexcept;

 private:
  template <class Suits>
  std::optional<Block> find(std::size_t bytes, Placement placement, const Suits& suits);
  Block allocate(std::size_t bytes, Placement placement);

  backend::Device& device_;
  mutable std::mutex mutex_;
  std::list<Block> blocks_;  ///< The most recently dropped first.
  std::size_t kept_bytes_ = 0;
  std::size_t limit_;
};

}  // namespace bifovea::detail
