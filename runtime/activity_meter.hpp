#pragma once

#include <atomic>
#include <mutex>
#include <vector>

#include <bifovea/internal/activity.hpp>

#include "backend.hpp"

namespace bifovea::detail {

/// The runtime's side of an ActivityWatch. With no watch, each note costs the load of one flag.
class ActivityMeter {
 public:
  void start(Tracing tracing, std::size_t allocated_bytes);
  void stop();
  [[nodiscard]] Activity read();

  [[nodiscard]] bool tracing() const { return tracing_.load(std::memory_order_relaxed); }

  void note_traffic(Traffic Activity::*kind, const Region& region) {
    note([&] {
      ++(activity_.*kind).count;
      (activity_.*kind).bytes += region.row_bytes * region.rows;
    });
  }
  void note_launches(std::size_t count) {
    note([&] { activity_.launches += count; });
  }
  void note_wait() {
    note([&] { ++activity_.waits; });
  }
  void note_allocated(std::size_t bytes) {
    note([&] { activity_.peak_bytes = std::max(activity_.peak_bytes, bytes); });
  }
  /// `time` is empty for a launch that was not stamped.
  void note_traced(TracedLaunch launch, backend::LaunchTime time);

 private:
  template <class Change>
  void note(const Change& change) {
    if (!counting_.load(std::memory_order_relaxed)) return;
    const std::lock_guard lock(mutex_);
    change();
  }

  std::atomic<bool> counting_{false};
  std::atomic<bool> tracing_{false};
  std::mutex mutex_;
  Activity activity_;
  std::vector<backend::LaunchTime> times_;  ///< One for each launch of the trace.
};

}  // namespace bifovea::detail
