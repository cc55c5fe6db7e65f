// What one call leaves on the device for a later one: a learnt model, or the last run's results.
#pragma once

#include <tuple>

#include <bifovea/internal/failed_waits.hpp>

namespace bifovea::detail {

/// Knows whether that state can be trusted. It cannot once the device has failed in the middle of
/// an update, or in any wait, which may have been for that update.
class CarriedState {
 public:
  /// `refusal` follows "the device failed earlier, so", and says how to start over.
  CarriedState(Device device, const char* refusal)
      : device_(std::move(device)), refusal_(refusal), failed_waits_(failed_waits(device_)) {}

  [[nodiscard]] bool is_intact() const {
    return !interrupted_ && failed_waits_ == failed_waits(device_);
  }

  void require_intact(const Queue& queue) const {
    if (is_intact()) return;
    // The queue throws the failure itself, if nobody has heard of it yet.
    if (!queue.is_recording()) std::ignore = queue.live("go on");
    throw DeviceError(concat(device_.info().id, " failed earlier, so ", refusal_));
  }

  /// From here on, nothing that was there before is used.
  void start_over() {
    interrupted_ = false;
    failed_waits_ = failed_waits(device_);
  }

  template <class Work>
  auto update(const Queue& queue, const Work& work) {
    require_intact(queue);
    try {
      return work();
    } catch (const DeviceError&) {
      interrupted_ = true;
      throw;
    }
  }

 private:
  Device device_;
  const char* refusal_;
  std::uint64_t failed_waits_;
  bool interrupted_ = false;
};

}  // namespace bifovea::detail
