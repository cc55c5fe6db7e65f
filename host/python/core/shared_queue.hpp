// The one queue of a device that all work on DeviceArrays goes to, so that a chain needs no wait.
#pragma once

#include <mutex>

#include <bifovea/queue.hpp>

#include "python/core/interpreter.hpp"

namespace bifovea::python {

class SharedQueue {
 public:
  /// It lasts as long as the process.
  static SharedQueue& of(const Device& device);

  explicit SharedQueue(const Device& device) : queue_(device) {}

  [[nodiscard]] const Device& device() const { return queue_.device(); }

  /// Gives `work` the queue, or that of the pipeline which this thread is tracing. Call it without
  /// the GIL.
  void use(const std::function<void(Queue&)>& work);
  /// Waits for the queue itself, even then.
  void finish();
  /// For the end of the process: not if a daemon thread is in the middle of a call.
  void finish_if_idle();

 private:
  Queue queue_;
  /// Recursive, since a long call runs Python's signal handlers.
  std::recursive_mutex mutex_;
};

/// The same, from a thread that holds the GIL.
inline void enqueue_on(const Device& device, const std::function<void(Queue&)>& work) {
  without_gil([&] { SharedQueue::of(device).use(work); });
}

/// While one lives, this thread's work goes into a pipeline's trace.
class Tracing {
 public:
  explicit Tracing(Queue& queue);
  Tracing(const Tracing&) = delete;
  Tracing& operator=(const Tracing&) = delete;
  ~Tracing();

  static bool is_on();
};

}  // namespace bifovea::python
