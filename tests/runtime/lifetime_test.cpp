#include <bifovea/platform/machine.hpp>

#include "tests/support/devices.hpp"
#include "tests/support/process.hpp"
#include "tests/support/stereo_pairs.hpp"

namespace bifovea::test {
namespace {

/// What the driver says is in use, or else the process's resident memory, which is where the
/// buffers of a CPU device lie.
std::int64_t memory_in_use(const Device& device) {
  if (const auto free = device.free_bytes()) {
    return static_cast<std::int64_t>(device.info().memory_bytes - *free);
  }
  return static_cast<std::int64_t>(system::resident_bytes());
}

}  // namespace

BOOST_AUTO_TEST_SUITE(runtime_lifetime)

BOOST_AUTO_TEST_CASE(ten_thousand_objects_leave_no_memory_behind) {
  on_every_device([](Queue& queue) {
    const Device& device = queue.device();
    const StereoPair pair = shifted_noise({256, 128}, 5);
    const auto make_and_drop = [&](int count) {
      for (int i = 0; i < count; ++i) {
        const BlockMatcher matcher(device, pair.left.size(), {.disparities = 16, .block = 5});
        const Image<std::uint8_t> image(device, pair.left.size());
        queue.upload(pair.left, image);
      }
    };
    make_and_drop(100);
    const std::size_t counted = device.allocated_bytes();
    const std::int64_t in_use = memory_in_use(device);
    make_and_drop(10'000);
    BOOST_TEST(device.allocated_bytes() == counted);
    // The images alone would come to over 300 MB.
    BOOST_TEST(memory_in_use(device) - in_use < 32'000'000);
  });
}

BOOST_AUTO_TEST_CASE(objects_may_be_alive_at_exit) {
  for (const DeviceInfo& device : tested_devices()) {
    const Outcome outcome = run_built("bifovea_test_alive_at_exit", {device.id});
    BOOST_TEST(outcome.status == 0, device.id << ": " << outcome.status << ' ' << outcome.err);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
