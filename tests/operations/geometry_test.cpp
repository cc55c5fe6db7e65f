// Colour and geometry on whole arrays. Their rows are aligned, so these take the kernels' wide
// loads and stores, which the views of reference_test.cpp do not.
#include <bifovea/internal/samples.hpp>
#include <bifovea/operators.hpp>
#include <bifovea/reference/operations.hpp>
#include <bifovea/tensor.hpp>

#include "tests/support/checks.hpp"
#include "tests/support/devices.hpp"

namespace bifovea::test {
namespace {

void check_on_whole_arrays(Queue& queue, const Operation& operation, const samples::Case& one) {
  BOOST_TEST_INFO_SCOPE(operation.name << " on " << one.inputs[0].shape());
  std::vector<DeviceArray> inputs;
  for (const HostArray& input : one.inputs) inputs.push_back(queue.upload(input));
  const DeviceArray result = run_operation(queue, operation.name, inputs, one.settings)[0];
  BOOST_TEST(
      (queue.download(result) == reference::run_reference(operation, one.inputs, one.settings)[0]));
}

void check_cases_on_whole_arrays(std::initializer_list<const char*> names, Size size) {
  on_every_device([&](Queue& queue) {
    for (const char* name : names) {
      for (const samples::Case& one : samples::every_case(find_operation(name), size))
        check_on_whole_arrays(queue, find_operation(name), one);
    }
  });
}

}  // namespace

BOOST_AUTO_TEST_SUITE(operations_geometry)

BOOST_AUTO_TEST_CASE(each_equals_its_reference_over_several_tiles) {
  check_cases_on_whole_arrays({"convert_colour", "resize", "warp", "remap", "to_tensor"},
                              {290, 131});
}

BOOST_AUTO_TEST_CASE(shrinking_by_blocks_spans_groups) {
  on_every_device([](Queue& queue) {
    for (const Size size : {Size{701, 2}, {2103, 1}, {3, 6}}) {
      check_on_whole_arrays(queue, find_operation("resize"),
                            {{samples::textured({{ElementType::u8, 3}, {2103, 6}, 2})},
                             {{"size", size}, {"interpolation", "area"}}});
    }
  });
}

BOOST_AUTO_TEST_CASE(a_tensor_maker_takes_new_boxes_at_each_run) {
  on_every_device([](Queue& queue) {
    const DeviceArray frames = queue.upload(samples::textured({{ElementType::u8, 3}, {40, 30}, 3}));
    const TensorMaker maker(queue.device(), frames.pixel(), {{"size", 10}});
    const DeviceArray tensor = maker.allocate(2);
    BOOST_TEST(tensor.pitch() == 10 * sizeof(float));
    for (const int image : {2, 1}) {
      const NumberRows rows{{0, 1, 2, 8, 9}, {static_cast<double>(image), 20, 5, 15, 25}};
      const HostArray boxes = detail::array_of(
          {{ElementType::i32}, {5, 2}}, [&](detail::ElementPlace at) { return rows[at.y][at.x]; });
      maker.run(queue, frames, queue.upload(boxes), tensor);
      const DeviceArray listed = to_tensor(queue, frames, {10, 10}, {{"boxes", rows}});
      BOOST_TEST((queue.download(tensor) == queue.download(listed)));
      const DeviceArray alone =
          to_tensor(queue, frames.slices(image).view({20, 5, 15, 25}), {10, 10});
      BOOST_TEST((queue.download(tensor.slices(1)) == queue.download(alone)));
    }
    BOOST_CHECK_THROW(maker.run(queue, frames, {}, tensor), ParameterError);
  });
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(tiny_geometry)

BOOST_AUTO_TEST_CASE(each_kernel_on_whole_arrays) {
  check_cases_on_whole_arrays({"convert_colour", "resize", "warp"}, {34, 5});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
