#pragma once

#include "queues/recording.hpp"

namespace bifovea::detail {

/// What the rest of the runtime may do with a queue or a kernel, beyond what users can.
struct Internals {
  /// As Queue::record(), but the result may still be changed, and needs take_stock().
  static std::shared_ptr<RecordingState> collect(Queue& queue, const std::function<void()>& work);
  /// Null unless it is recording.
  static RecordingState* recording_of(const Queue& queue) { return queue.recording_.get(); }
  static void replay(Queue& on, RecordingState& recording, LaunchChanges changes);

  static void launch(Queue& queue, const Kernel& kernel, Grid grid, std::span<Argument> arguments) {
    queue.launch_checked(kernel, grid, arguments);
  }
  static void transfer(Queue& queue, const HostRegion& host, const Region& region,
                       Direction direction) {
    queue.transfer(host, region, direction);
  }
  static const std::shared_ptr<QueueLink>& link_of(const Queue& queue) { return queue.link_; }
  static const backend::KernelInfo& info_of(const Kernel& kernel) { return kernel.kernel_->info; }
};

}  // namespace bifovea::detail
