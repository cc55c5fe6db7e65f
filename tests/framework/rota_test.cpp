#include <bifovea/internal/activity.hpp>
#include <bifovea/internal/rota.hpp>

#include "tests/support/checks.hpp"
#include "tests/support/devices.hpp"

namespace bifovea::test {

BOOST_AUTO_TEST_SUITE(batch_rota)

BOOST_AUTO_TEST_CASE(any_members_share_their_launches_and_each_counts_its_own_runs) {
  constexpr std::size_t members = 5;
  on_every_device([](Queue& queue) {
    const Device& device = queue.device();
    const Kernel append = Program(device, "append.cl", R"(
      KERNEL(32) append(GLOBAL int* digits, int digit) {
        if (item_id() == 0) digits[0] = 10 * digits[0] + digit;
      })")
                              .kernel("append");
    std::vector<Buffer<int>> digits;
    for (std::size_t i = 0; i < members; ++i)
      queue.upload(std::array{0}, digits.emplace_back(device, 1));
    std::array<int, members> runs{};
    detail::Rota rota(device, members, [&](Queue& on, std::size_t member) {
      on.launch(append, {}, digits[member],
                PerRun<int>{[&runs, member] { return runs[member] + 1; }});
      on.launch(append, {}, digits[member], static_cast<int>(member));
      on.whenever_it_runs([&runs, member](Queue&) { ++runs[member]; });
    });

    for (const auto& present : {std::vector<std::size_t>{3, 1}, {3}, {4, 0, 1, 3}}) {
      const detail::ActivityWatch watch(device);
      rota.run(queue, present);
      BOOST_TEST(watch.activity().launches == 2);
    }
    std::vector<int> found;
    for (const Buffer<int>& own : digits) found.push_back(queue.download(own)[0]);
    BOOST_TEST(found == (std::vector{10, 1121, 0, 132333, 14}), boost::test_tools::per_element());
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
