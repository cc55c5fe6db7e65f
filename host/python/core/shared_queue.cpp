#include "python/core/shared_queue.hpp"

#include <map>

#include "python/core/session.hpp"

namespace bifovea::python {
namespace {

thread_local Queue* traced_queue = nullptr;

}  // namespace

SharedQueue& SharedQueue::of(const Device& device) {
  require_same_process();
  static std::mutex mutex;
  // Never destroyed, since the drivers may have shut down by then.
  static auto& queues = *new std::map<const detail::DeviceState*, SharedQueue>;
  const std::lock_guard lock(mutex);
  return queues.try_emplace(&device.state(), device).first->second;
}

void SharedQueue::use(const std::function<void(Queue&)>& work) {
  if (traced_queue == nullptr) {
    const std::lock_guard lock(mutex_);
    return work(queue_);
  }
  if (traced_queue->device() != device()) {
    throw ParameterError(detail::concat("the pipeline runs on ", traced_queue->device().info().id,
                                        ", but one of its steps is for ", device().info().id));
  }
  work(*traced_queue);
}

void SharedQueue::finish() {
  const std::lock_guard lock(mutex_);
  queue_.finish();
}

void SharedQueue::finish_if_idle() {
  if (const std::unique_lock lock(mutex_, std::try_to_lock); lock) queue_.finish();
}

Tracing::Tracing(Queue& queue) {
  traced_queue = &queue;
}

Tracing::~Tracing() {
  traced_queue = nullptr;
}

bool Tracing::is_on() {
  return traced_queue != nullptr;
}

}  // namespace bifovea::python
