#include "runtime/queues/launch_parts.hpp"

#include <numeric>

#include "runtime/opencl/igpu_stand_in.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/devices.hpp"

namespace bifovea::test {
namespace {

constexpr const char* numbering_source = R"(
KERNEL(32) number_groups(GLOBAL uint* numbers, int across, int down) {
  const int number = (group_z() * down + group_y()) * across + group_x();
  if (item_id() == hidden_count(0)) numbers[number] += number;
})";

constexpr const char* asking_source = R"(
KERNEL(32) number_groups(GLOBAL uint* numbers, int across, int down) {
  const int number = (group_z() * down + group_y()) * groups_across() + group_x();
  if (item_id() == 0) numbers[number] += number;
})";

std::size_t parts_with(int most_groups, bool needs_whole_rows, Grid grid) {
  backend::KernelInfo kernel;
  kernel.most_groups = most_groups;
  kernel.needs_whole_rows = needs_whole_rows;
  return detail::parts_of(kernel, grid).size();
}

}  // namespace

BOOST_AUTO_TEST_SUITE(runtime_launch_parts)

BOOST_AUTO_TEST_CASE(slices_go_first_then_rows_then_groups) {
  const Grid grid{7, 5, 3};
  BOOST_TEST(parts_with(0, false, grid) == 1U);
  BOOST_TEST(parts_with(105, false, grid) == 1U);
  BOOST_TEST(parts_with(104, false, grid) == 2U);
  BOOST_TEST(parts_with(15, false, grid) == 3U * 3);
  BOOST_TEST(parts_with(3, false, grid) == 3U * 5 * 3);
  BOOST_TEST(parts_with(3, true, grid) == 3U * 5);
}

BOOST_AUTO_TEST_CASE(only_an_integrated_gpu_splits) {
  DeviceInfo card;
  card.backend = "opencl";
  card.kind = DeviceKind::gpu;
  BOOST_TEST(!detail::splits_launches(card));
  BOOST_TEST(detail::splits_launches(opencl::IgpuStandIn("16").disguise(card)));
}

BOOST_AUTO_TEST_CASE(every_group_runs_once_in_its_own_place) {
  on_every_device([](Queue& queue) {
    const Device& device = queue.device();
    std::vector<std::uint32_t> expected(7 * 5 * 3);
    std::iota(expected.begin(), expected.end(), 0);
    for (const char* source : {numbering_source, asking_source}) {
      for (const double groups_in_a_part : {3, 15, 70}) {
        const Kernel kernel =
            Program(device, "number.cl", source)
                .kernel("number_groups")
                .with_cost(2e9 * device.info().compute_units / 32 / groups_in_a_part);
        const Buffer<std::uint32_t> numbers(device, expected.size());
        queue.upload(std::vector<std::uint32_t>(expected.size()), numbers);
        queue.launch(kernel, {7, 5, 3}, numbers, 7, 5);
        BOOST_TEST(queue.download(numbers) == expected);
      }
    }
    const Kernel kernel = Program(device, "number.cl", asking_source).kernel("number_groups");
    BOOST_TEST(fails_with<ParameterError>([&] { kernel.with_cost(0); }, {"number_groups", "cost"}));
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
