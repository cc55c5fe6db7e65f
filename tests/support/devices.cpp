#include "tests/support/devices.hpp"

#include <boost/test/unit_test.hpp>

#include "runtime/device_state.hpp"
#include "runtime/system.hpp"

namespace bifovea::test {
namespace {

std::vector<DeviceInfo> find_devices() {
  if (system::environment("BIFOVEA_DEVICE")) return {find_device()};
  std::vector<DeviceInfo> devices = list_devices().devices;
  if (devices.empty()) devices.push_back(find_device());  // Throws, with the reasons.
  return devices;
}

std::vector<Device> open_devices() {
  std::vector<Device> devices;
  for (const DeviceInfo& info : tested_devices()) {
    devices.push_back(Device::open(info.id));
    if (detail::has_native_kernels(devices.back())) {
      devices.push_back(Device::open(info.id, {KernelChoice::native}));
    }
  }
  return devices;
}

}  // namespace

const std::vector<DeviceInfo>& tested_devices() {
  static const std::vector<DeviceInfo> devices = find_devices();
  return devices;
}

void on_every_device(const std::function<void(Queue&)>& test) {
  static const std::vector<Device> devices = open_devices();
  for (const Device& device : devices) {
    BOOST_TEST_CONTEXT(
        "on " << device.info().id << " (" << device.info().name << ")"
              << (detail::picks_native_kernel(device, false) ? ", native kernels" : "")) {
      Queue queue(device);
      test(queue);
    }
  }
}

}  // namespace bifovea::test
