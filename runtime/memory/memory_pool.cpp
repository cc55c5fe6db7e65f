#include "memory/memory_pool.hpp"

#include <algorithm>
#include <utility>

#include <bifovea/platform/environment.hpp>

namespace bifovea::detail {
namespace {

/// Keeps the search for a block short.
constexpr std::size_t most_kept_blocks = 256;

/// An integrated GPU's memory is the host's, which has other uses.
std::size_t default_pool_limit(const DeviceInfo& device) {
  return std::min(device.memory_bytes / 16,
                  std::size_t{device.unified_memory ? 256U : 2048U} << 20);
}

}  // namespace

bool Block::is_free_for(const QueueLink* queue) const {
  return std::ranges::all_of(
      fences, [&](const Fence& fence) { return fence.queue.get() == queue || fence.passed(); });
}

MemoryPool::MemoryPool(backend::Device& device)
    : device_(device), limit_(default_pool_limit(device.info)) {}

template <class Suits>
std::optional<Block> MemoryPool::find(std::size_t bytes, Placement placement, const Suits& suits) {
  const std::lock_guard lock(mutex_);
  const auto found = std::ranges::find_if(blocks_, [&](const Block& block) {
    return block.placement == placement && block.bytes >= bytes &&
           block.bytes - bytes <= bytes / 8 && suits(block);
  });
  if (found == blocks_.end()) return std::nullopt;
  Block block = std::move(*found);
  blocks_.erase(found);
  kept_bytes_ -= block.bytes;
  return block;
}

Block MemoryPool::allocate(std::size_t bytes, Placement placement) {
  try {
    return {device_.allocate(bytes, placement), bytes, placement};
  } catch (const DeviceError&) {
    if (kept_bytes() == 0) throw;
  }
  trim_to(0);
  return {device_.allocate(bytes, placement), bytes, placement};
}

Block MemoryPool::take(std::size_t bytes, Placement placement) {
  auto kept = find(bytes, placement, [](const Block&) { return true; });
  return kept ? std::move(*kept) : allocate(bytes, placement);
}

void MemoryPool::exchange(Block& busy, std::size_t bytes, const QueueLink* queue) {
  auto kept =
      find(bytes, busy.placement, [&](const Block& block) { return block.is_free_for(queue); });
  give_back(std::exchange(busy, kept ? std::move(*kept) : allocate(bytes, busy.placement)));
}

void MemoryPool::give_back(Block block) noexcept {
  const std::size_t most = limit();
  if (block.bytes > most || system::exiting()) return;
  try {
    std::erase_if(block.fences, [](const Fence& fence) { return fence.passed(); });
    for (Fence& fence : block.fences) {
      if (!fence.done) fence.done = fence.queue->mark();
    }
    const std::lock_guard lock(mutex_);
    kept_bytes_ += blocks_.emplace_front(std::move(block)).bytes;
  } catch (const std::exception&) {
    // The block is freed instead, which is safe at any time. The queue's next use reports a fault.
  }
  trim_to(most);
}

std::size_t MemoryPool::kept_bytes() const {
  const std::lock_guard lock(mutex_);
  return kept_bytes_;
}

std::size_t MemoryPool::limit() const {
  const std::lock_guard lock(mutex_);
  return limit_;
}

void MemoryPool::set_limit(std::size_t bytes) {
  {
    const std::lock_guard lock(mutex_);
    limit_ = bytes;
  }
  trim_to(bytes);
}

void MemoryPool::trim_to(std::size_t bytes) noexcept {
  std::list<Block> freed;  // After the lock is released, since the driver may wait.
  const std::lock_guard lock(mutex_);
  while (kept_bytes_ > bytes || blocks_.size() > most_kept_blocks) {
    kept_bytes_ -= blocks_.back().bytes;
    freed.splice(freed.begin(), blocks_, std::prev(blocks_.end()));
  }
}

}  // namespace bifovea::detail
