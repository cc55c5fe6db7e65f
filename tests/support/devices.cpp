#include "tests/support/devices.hpp"

#include <boost/test/unit_test.hpp>
#include <deque>
#include <utility>

#include <bifovea/internal/text.hpp>
#include <bifovea/platform/environment.hpp>

#include "runtime/device_state.hpp"
#include "tests/support/faulty_device.hpp"

namespace bifovea::test {
namespace {

std::vector<DeviceInfo> find_devices() {
  if (system::environment("BIFOVEA_DEVICE")) return {find_device()};
  std::vector<DeviceInfo> devices = list_devices().devices;
  if (devices.empty()) devices.push_back(find_device());  // Throws, with the reasons.
  return devices;
}

struct Watch {
  explicit Watch(const Device& real) : guards(real) {}

  Ledger ledger;
  Guards guards;
};

std::deque<Watch> watches;

std::vector<Device> open_devices() {
  std::vector<Device> devices;
  for (const DeviceInfo& info : tested_devices()) {
    devices.push_back(Device::open(info.id));
    if (info.lane_support == LaneSupport::nvidia_warps)
      devices.push_back(Device::open(info.id, {KernelChoice::portable}));
  }
  if (!system::environment("BIFOVEA_TEST_GUARDS")) return devices;
  for (Device& device : devices) {
    Watch& watch = watches.emplace_back(device);
    device = faulty_device(device, watch.ledger, Guise::as_it_is, &watch.guards);
  }
  return devices;
}

const std::vector<Device>& shared_devices() {
  static const std::vector<Device> devices = open_devices();
  return devices;
}

}  // namespace

const std::vector<DeviceInfo>& tested_devices() {
  static const std::vector<DeviceInfo> devices = find_devices();
  return devices;
}

void on_every_device(const std::function<void(Queue&)>& test) {
  for (const Device& device : shared_devices()) {
    BOOST_TEST_CONTEXT("on " << device.info().id << " (" << device.info().name << ")"
                             << (detail::options_of(device).kernels == KernelChoice::portable
                                     ? ", portable kernels"
                                     : "")) {
      {
        Queue queue(device);
        test(queue);
      }
      for (Watch& watch : watches) BOOST_CHECK_EQUAL(watch.guards.overruns(), "");
    }
  }
}

void with_cpu_kernels_too(const std::function<void()>& checks) {
  checks();
  DeviceInfo& info = shared_devices().front().state().backend->info;
  if (!detail::contains(info.name, "Oclgrind")) return;
  BOOST_TEST_INFO_SCOPE("with the CPU's kernels");
  const DeviceKind kind = std::exchange(info.kind, DeviceKind::cpu);
  checks();
  info.kind = kind;
}

}  // namespace bifovea::test
