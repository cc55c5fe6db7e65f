#include "cli/common/late_device.hpp"

#include <bifovea/platform/interrupts.hpp>

namespace bifovea::cli {

void LateDevice::start(const std::function<void(Queue&)>& build) {
  timings_.end_step("open");
  queue_.emplace(Device::open(common_.device));
  timings_.end_step("device_start");
  build(*queue_);
  // PoCL's compiler installs signal handlers of its own.
  system::stop_on_interrupt();
  timings_.end_step("build");
}

std::string LateDevice::id() {
  if (!queue_) start([](Queue&) {});
  return queue_->device().info().id;
}

std::string LateDevice::remark() const {
  if (!queue_) return {};
  const DeviceInfo& info = queue_->device().info();
  return detail::concat(", on ", info.id, " (", info.name, ')');
}

}  // namespace bifovea::cli
