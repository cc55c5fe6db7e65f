#include <future>

#include "runtime/device_state.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/mock_device.hpp"

namespace bifovea::test {
namespace {

using PooledBlock = Buffer<std::byte>;

/// A queue whose work ends only when the test says so.
struct HeldQueue final : backend::Queue {
  struct Mark final : backend::Event {
    explicit Mark(std::shared_ptr<bool> is_over) : over(std::move(is_over)) {}
    void wait() override { *over = true; }
    bool passed() override { return *over; }
    double milliseconds_since(backend::Event& /*earlier*/) override { return 0; }
    std::shared_ptr<bool> over;
  };

  void transfer(const detail::HostRegion& /*host*/, const detail::Region& /*region*/,
                detail::Direction /*direction*/) override {}
  void copy(const detail::Region& /*from*/, const detail::Region& /*to*/) override {}
  void launch(backend::Kernel& /*kernel*/, Grid /*grid*/,
              std::span<const detail::Argument> /*arguments*/) override {}
  std::shared_ptr<backend::Event> mark() override { return std::make_shared<Mark>(over); }
  void wait_for(backend::Event& /*event*/) override { ++waits; }
  void finish() override {}

  std::shared_ptr<bool> over = std::make_shared<bool>(false);
  int waits = 0;
};

struct PoolRig {
  Queue held_queue(HeldQueue*& held) const {
    auto made = std::make_unique<HeldQueue>();
    held = made.get();
    return {device, std::move(made), Timing::off};
  }

  /// The block that it has once it is used on the queue.
  static const backend::Memory* used_on(Queue& queue, const PooledBlock& bytes) {
    queue.use(bytes.region().allocation.get(), "it");
    return &bytes.region().allocation->memory();
  }

  MockDevice::Log log;
  Device device = detail::make_device(
      std::make_unique<MockDevice>(MockDevice::integrated_gpu(), backend::Dialect{}, log), {},
      detail::DiskCache(std::nullopt));
  HeldQueue* held_first = nullptr;
  HeldQueue* held_second = nullptr;
  Queue first = held_queue(held_first);
  Queue second = held_queue(held_second);
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(runtime_pool, PoolRig)

BOOST_AUTO_TEST_CASE(a_busy_block_goes_at_once_to_its_own_queue_and_to_no_other) {
  const auto* block = used_on(first, {device, 1000});
  BOOST_TEST(used_on(first, {device, 950}) == block);
  const PooledBlock other(device, 1000);
  BOOST_TEST(used_on(second, other) != block);
  *held_first->over = true;
  BOOST_TEST(used_on(second, {device, 1000}) == block);
  BOOST_TEST(held_first->waits + held_second->waits == 0);
}

BOOST_AUTO_TEST_CASE(a_finished_queue_holds_nothing_back) {
  std::optional<PooledBlock> bytes(std::in_place, device, 1000);
  const auto* block = used_on(first, *bytes);
  first.finish();
  bytes.reset();
  BOOST_TEST(used_on(second, {device, 1000}) == block);
}

BOOST_AUTO_TEST_CASE(a_second_user_of_a_busy_block_waits_for_its_earlier_life) {
  used_on(first, {device, 1000});
  const PooledBlock shared(device, 1000);
  used_on(first, shared);
  used_on(second, shared);
  used_on(second, shared);
  BOOST_TEST(held_second->waits == 1);
}

BOOST_AUTO_TEST_CASE(it_keeps_no_more_than_its_limit) {
  device.set_pool_limit(10'000);
  for (std::size_t bytes = 1000; bytes < 20'000; bytes += 700) {
    std::ignore = PooledBlock(device, bytes);
    BOOST_TEST(device.pooled_bytes() <= 10'000U);
  }
  BOOST_TEST(device.pooled_bytes() > 0U);
  BOOST_TEST(device.allocated_bytes() == 0U);
  device.empty_pool();
  BOOST_TEST(device.pooled_bytes() == 0U);
}

BOOST_AUTO_TEST_CASE(it_gives_way_to_a_job_that_needs_the_whole_device) {
  std::ignore = PooledBlock(device, 1000);
  const PooledBlock all(device, device.info().memory_bytes);
  BOOST_TEST(device.pooled_bytes() == 0U);
}

BOOST_AUTO_TEST_CASE(threads_that_drop_busy_memory_keep_their_own_results) {
  on_every_device([](Queue& main) {
    const Kernel fill = Program(main.device(), "fill", R"(
KERNEL(64) fill(GLOBAL uint* values, uint value) { values[group_x() * 64 + item_id()] = value; })")
                            .kernel("fill");
    const auto count_wrong = [&](std::uint32_t own) {
      Queue queue(main.device());
      std::vector<Buffer<std::uint32_t>> kept;
      for (std::uint32_t i = 0; i < 200; ++i) {
        const Buffer<std::uint32_t> dropped(queue.device(), 1 << 16);
        queue.launch(fill, {1 << 10}, dropped, own + i);
        queue.copy(dropped, kept.emplace_back(queue.device(), 1 << 16));
      }
      int wrong = 0;
      for (std::uint32_t i = 0; i < kept.size(); ++i)
        wrong += queue.download(kept[i]) != std::vector(1 << 16, own + i);
      return wrong;
    };
    auto other = std::async(std::launch::async, count_wrong, 1000);
    BOOST_TEST(count_wrong(2000) == 0);
    BOOST_TEST(other.get() == 0);
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
