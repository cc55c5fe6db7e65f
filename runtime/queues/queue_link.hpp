#pragma once

#include <atomic>
#include <memory>
#include <mutex>

#include "backend.hpp"

namespace bifovea::detail {

/// Lets any thread follow a queue's work, even after the queue is gone.
struct QueueLink {
  /// A point in its work. Null if the queue is gone, since it then waited for all of it.
  std::shared_ptr<backend::Event> mark() {
    const std::lock_guard lock(mutex);
    return queue != nullptr ? queue->mark() : nullptr;
  }

  std::mutex mutex;
  backend::Queue* queue = nullptr;
  const DeviceState* device = nullptr;
  /// Grows each time that the host has waited for all its work.
  std::atomic<std::uint64_t> epoch{0};
};

}  // namespace bifovea::detail
