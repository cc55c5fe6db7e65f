#include "memory/allocation.hpp"

#include <utility>

#include "device_state.hpp"

namespace bifovea::detail {

Allocation::Allocation(Device device, std::size_t bytes, Placement placement)
    : device_(std::move(device)),
      block_(device_.state().pool.take(bytes, placement)),
      owned_bytes_(bytes) {
  DeviceState& state = device_.state();
  state.meter.note_allocated(state.allocated_bytes += owned_bytes_);
}

Allocation::Allocation(Device device, std::unique_ptr<backend::Memory> memory)
    : device_(std::move(device)), block_{std::move(memory)} {}

Allocation::~Allocation() {
  if (owned_bytes_ > 0 && !arena_) release_block();
}

void Allocation::move_into(std::shared_ptr<Allocation> arena, std::size_t start) {
  auto part = device_.state().backend->part_of(arena->memory(), start, owned_bytes_);
  if (!part) return;
  release_block();
  block_ = {std::move(part)};
  inherited_.clear();
  arena_ = std::move(arena);
  start_in_arena_ = start;
  is_settled_ = true;
}

void Allocation::release_block() {
  device_.state().allocated_bytes -= owned_bytes_;
  if (!is_exposed_) device_.state().pool.give_back(std::move(block_));
}

// A block is taken before it is known which queue will use it. If that is the queue whose work may
// still be using it, the order of the queue keeps the two apart. Any other queue would have to
// wait, and so gets another block.
void Allocation::settle_for(const QueueLink* queue) {
  if (is_settled_) return;
  if (!block_.is_free_for(queue)) device_.state().pool.exchange(block_, owned_bytes_, queue);
  inherited_ = std::exchange(block_.fences, {});
  is_settled_ = true;
}

void Allocation::use_on(const std::shared_ptr<QueueLink>& queue) {
  if (owned_bytes_ == 0) return;
  if (arena_) return arena_->use_on(queue);
  const std::lock_guard lock(mutex_);
  settle_for(queue.get());
  for (Fence& fence : block_.fences) {
    if (fence.queue != queue) continue;
    fence.epoch = queue->epoch;
    return;
  }
  // The first queue has no need to wait for the block's earlier life, but a second one may have.
  std::erase_if(inherited_, [](const Fence& fence) { return fence.passed(); });
  for (const Fence& fence : inherited_) {
    if (fence.queue != queue) queue->queue->wait_for(*fence.done);
  }
  std::erase_if(block_.fences, [](const Fence& fence) { return fence.passed(); });
  block_.fences.push_back({queue, queue->epoch});
}

void Allocation::settle() {
  const std::lock_guard lock(mutex_);
  settle_for(nullptr);
  is_recorded_ = true;
}

void Allocation::expose() {
  if (arena_) return arena_->expose();
  const std::lock_guard lock(mutex_);
  settle_for(nullptr);
  for (const Fence& fence : std::exchange(inherited_, {})) {
    if (!fence.passed()) fence.done->wait();
  }
  is_exposed_ = true;
}

}  // namespace bifovea::detail
