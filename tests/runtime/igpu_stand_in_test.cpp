#include "runtime/opencl/igpu_stand_in.hpp"

#include "runtime/backend.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/devices.hpp"

namespace bifovea::test {
namespace {

using opencl::IgpuStandIn;

constexpr const char* reversing_source = R"(
KERNEL(ITEMS) reverse(GLOBAL uint* words) {
  LOCAL_ARRAY uint held[WORDS];
  for (int i = item_id(); i < WORDS; i += ITEMS) held[i] = words[i];
  local_barrier();
  for (int i = item_id(); i < WORDS; i += ITEMS) words[i] = held[WORDS - 1 - i];
})";

Kernel reversing_kernel(const Device& device, int items, int words) {
  return Program(device, "reverse.cl", reversing_source, {{"ITEMS", items}, {"WORDS", words}})
      .kernel("reverse");
}

}  // namespace

BOOST_AUTO_TEST_SUITE(runtime_igpu_stand_in)

BOOST_AUTO_TEST_CASE(a_large_card_becomes_a_small_one) {
  DeviceInfo card;
  card.max_group_size = 1024;
  card.local_memory_bytes = 48 << 10;
  card.kind = DeviceKind::gpu;
  card.compute_units = 132;
  backend::describe_nvidia(card, 9, 0);
  const DeviceInfo plain = IgpuStandIn("plain").disguise(card);
  BOOST_TEST((plain.kind == DeviceKind::gpu && plain.unified_memory));
  BOOST_TEST(plain.compute_units == 132);
  BOOST_TEST(IgpuStandIn("plain").disguise({}).compute_units == 24);
  BOOST_TEST(plain.max_group_size == 256);
  BOOST_TEST(plain.local_memory_bytes == 32U << 10);
  BOOST_TEST(plain.registers_per_item == DeviceInfo{}.registers_per_item);
  BOOST_TEST((plain.lane_support == LaneSupport::local_memory));
  for (const int width : {8, 16, 32}) {
    const DeviceInfo wide = IgpuStandIn(std::to_string(width)).disguise(card);
    BOOST_TEST((wide.lane_support == LaneSupport::intel_sub_groups));
    BOOST_TEST(wide.lane_count == width);
  }
}

BOOST_AUTO_TEST_CASE(what_cannot_be_had_is_refused) {
  BOOST_TEST(fails_with<DeviceError>([] { IgpuStandIn("64"); }, {"BIFOVEA_AS_IGPU", "\"64\""}));
  const opencl::SubGroupOffer offer{{8, 16}, false};
  IgpuStandIn("8").require_sub_groups({}, offer);
  BOOST_TEST(fails_with<DeviceError>([&] { IgpuStandIn("32").require_sub_groups({}, offer); },
                                     {"Intel's sub-groups of 32"}));
  BOOST_TEST(fails_with<DeviceError>([&] { IgpuStandIn("khronos").require_sub_groups({}, offer); },
                                     {"Khronos's"}));
}

// The limits hold only if the driver says truly what a kernel needs.
BOOST_AUTO_TEST_CASE(the_limits_are_enforced) {
  if (!IgpuStandIn::from_environment()) return;
  on_every_device([](Queue& queue) {
    const Device& device = queue.device();
    if (device.info().backend != "opencl") return;
    BOOST_TEST(reversing_kernel(device, 256, 8000).group_size() == 256);
    BOOST_TEST(fails_with<DeviceError>([&] { reversing_kernel(device, 512, 512); },
                                       {"512 items", "allows 256"}));
    BOOST_TEST(fails_with<DeviceError>([&] { reversing_kernel(device, 256, 8200); },
                                       {"local memory", "and 32768"}));
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
