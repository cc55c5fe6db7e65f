// What a device was asked to do over a stretch of time, for benchmarks and tests.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include <bifovea/program.hpp>

namespace bifovea::detail {

struct Traffic {
  std::size_t count = 0;
  std::size_t bytes = 0;  ///< Of pixels or elements, without the padding of rows.
  friend bool operator==(const Traffic&, const Traffic&) = default;
};

struct TracedLaunch {
  std::string kernel;
  Grid grid;
  /// The whole size of each buffer or image among the arguments, once each. A view counts as
  /// all of its image, and memory that the caller lent as nothing.
  std::size_t bytes = 0;
  /// By the device's clock. Absent for a queue without Timing::on.
  std::optional<double> milliseconds;
};

/// Summed over all the queues of a device.
struct Activity {
  Traffic uploads;
  Traffic downloads;
  Traffic copies;  ///< From device memory to device memory.
  Traffic maps;
  std::size_t launches = 0;    ///< A replay counts each of its launches; recording counts none.
  std::size_t waits = 0;       ///< By the host: for a queue, an event, a plain transfer or a map.
  std::size_t peak_bytes = 0;  ///< The most that Device::allocated_bytes() has been.
  std::vector<TracedLaunch> trace;
};

/// Tracing replays recordings launch by launch and stamps each, so it slows the work it watches.
enum class Tracing { off, on };

/// Counts a device's activity for as long as it lives. A device takes one watch at a time.
///
///     const ActivityWatch watch(device);
///     matcher.run(queue, left, right, disparity);
///     const std::size_t launches = watch.activity().launches;
class ActivityWatch {
 public:
  explicit ActivityWatch(Device device, Tracing tracing = Tracing::off);
  ActivityWatch(const ActivityWatch&) = delete;
  ActivityWatch& operator=(const ActivityWatch&) = delete;
  ~ActivityWatch();

  /// Everything since the watch began. Waits for the launches that it has timed.
  [[nodiscard]] Activity activity() const;

 private:
  Device device_;
};

}  // namespace bifovea::detail
