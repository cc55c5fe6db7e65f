#include <bifovea/internal/activity.hpp>

#include "device_state.hpp"

namespace bifovea::detail {

void ActivityMeter::start(Tracing tracing, std::size_t allocated_bytes) {
  const std::lock_guard lock(mutex_);
  if (counting_) throw ParameterError("the device's activity is being watched already");
  activity_ = {};
  activity_.peak_bytes = allocated_bytes;
  counting_ = true;
  tracing_ = tracing == Tracing::on;
}

void ActivityMeter::stop() {
  const std::lock_guard lock(mutex_);
  counting_ = false;
  tracing_ = false;
  times_.clear();
}

Activity ActivityMeter::read() {
  std::unique_lock lock(mutex_);
  Activity activity = activity_;
  const std::vector<backend::LaunchTime> times = times_;
  lock.unlock();  // Other threads go on launching while this one waits for the stamps.
  for (std::size_t i = 0; i < times.size(); ++i) {
    if (times[i]) activity.trace[i].milliseconds = times[i]();
  }
  return activity;
}

void ActivityMeter::note_traced(TracedLaunch launch, backend::LaunchTime time) {
  const std::lock_guard lock(mutex_);
  if (!tracing_) return;
  activity_.trace.push_back(std::move(launch));
  times_.push_back(std::move(time));
}

ActivityWatch::ActivityWatch(Device device, Tracing tracing) : device_(std::move(device)) {
  device_.state().meter.start(tracing, device_.allocated_bytes());
}

ActivityWatch::~ActivityWatch() {
  device_.state().meter.stop();
}

Activity ActivityWatch::activity() const {
  return device_.state().meter.read();
}

}  // namespace bifovea::detail
