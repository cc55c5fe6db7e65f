#include <bifovea/internal/activity.hpp>

#include "tests/support/checks.hpp"
#include "tests/support/devices.hpp"

namespace bifovea::test {
namespace {

using detail::Activity;
using detail::ActivityWatch;
using detail::Tracing;
using detail::Traffic;

constexpr const char* activity_kernels = R"(
KERNEL(64) churn(GLOBAL uint* to, GLOBAL const uint* from, int rounds) {
  uint value = from[item_id()];
  for (int i = 0; i < rounds; ++i) value = (value ^ value >> 7) * 2654435761u + 1;
  to[item_id()] = value;
})";

}  // namespace

BOOST_AUTO_TEST_SUITE(runtime_activity)

BOOST_AUTO_TEST_CASE(transfers_copies_maps_and_the_peak_are_counted) {
  on_every_device([](Queue& queue) {
    const Device& device = queue.device();
    const Size size{10, 3};
    const Image<std::uint8_t> image(device, size);
    SharedImage<std::uint8_t> shared(device, size);
    queue.upload(HostImage<std::uint8_t>(size), image);

    const ActivityWatch watch(device);
    queue.upload(HostImage<std::uint8_t>(size), image);
    queue.copy(image, shared.image());
    std::ignore = shared.download(queue);
    std::ignore = Buffer<std::uint32_t>(device, 250);
    const Activity seen = watch.activity();

    const Traffic once{1, 30};
    const bool unified = device.info().unified_memory;
    BOOST_CHECK(seen.uploads == once);
    BOOST_CHECK(seen.copies == once);
    BOOST_CHECK(seen.maps == (unified ? once : Traffic{}));
    BOOST_CHECK(seen.downloads == (unified ? Traffic{} : once));
    BOOST_TEST(seen.waits == 2U);
    BOOST_TEST(seen.peak_bytes == device.allocated_bytes() + 1000);
    BOOST_TEST(
        fails_with<ParameterError>([&] { const ActivityWatch second(device); }, {"already"}));
  });
}

BOOST_AUTO_TEST_CASE(replayed_launches_are_counted_and_traced) {
  on_every_device([](Queue& untimed) {
    const Device& device = untimed.device();
    Queue queue(device, Timing::on);
    const Kernel churn = Program(device, "test", activity_kernels).kernel("churn");
    const Buffer<std::uint32_t> small(device, 64);
    const Buffer<std::uint32_t> large(device, 100);
    queue.upload(std::vector<std::uint32_t>(64, 1), small);
    const auto work = [&] {
      queue.launch(churn, {}, small, small, 1);
      queue.launch(churn, {}, large, small, 2'000'000);
    };
    work();
    {
      const ActivityWatch watch(device);
      queue.replay(queue.record(work));
      BOOST_TEST(watch.activity().launches == 2U);
      BOOST_TEST(watch.activity().trace.empty());
    }
    const ActivityWatch watch(device, Tracing::on);
    queue.replay(queue.record(work));
    queue.finish();
    untimed.launch(churn, {}, small, small, 1);
    const Activity seen = watch.activity();
    untimed.finish();

    BOOST_TEST(seen.launches == 3U);
    BOOST_TEST_REQUIRE(seen.trace.size() == 3U);
    BOOST_TEST(seen.trace[0].kernel == "churn");
    BOOST_TEST(seen.trace[0].bytes == 256U);
    BOOST_TEST(seen.trace[1].bytes == 656U);
    // Two million dependent multiplications cannot take less than a clock each, at 10 GHz.
    BOOST_TEST(seen.trace[1].milliseconds.value_or(0) > 0.2);
    BOOST_TEST(!seen.trace[2].milliseconds);
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
