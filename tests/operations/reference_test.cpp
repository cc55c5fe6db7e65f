// Every operation against its reference, for each type that it takes.
#include <cmath>

#include <bifovea/internal/samples.hpp>
#include <bifovea/operators.hpp>
#include <bifovea/reference/operations.hpp>

#include "tests/support/checks.hpp"
#include "tests/support/devices.hpp"

namespace bifovea::test {
namespace {

using detail::ElementPlace;

/// The array lies within a larger one, whose other elements must stay as they were.
class GuardedArray {
 public:
  GuardedArray(Queue& queue, const ArrayShape& shape)
      : inside_{3, 2, shape.size.width, shape.size.height},
        junk_(samples::textured(
            {shape.pixel, {shape.size.width + 8, shape.size.height + 3}, shape.depth})),
        whole_(queue.upload(junk_)) {}

  [[nodiscard]] DeviceArray array() const { return whole_.view(inside_); }

  HostArray read(Queue& queue) const {
    HostArray pixels = queue.download(array());
    queue.copy(queue.upload(junk_).view(inside_), array());
    BOOST_TEST((queue.download(whole_) == junk_), "the guard round a result");
    return pixels;
  }

 private:
  Rect inside_;
  HostArray junk_;
  DeviceArray whole_;
};

void check_close(const HostArray& actual, const HostArray& expected, double tolerance) {
  BOOST_TEST_REQUIRE(actual.shape() == expected.shape());
  if (actual == expected) return;
  BOOST_TEST_REQUIRE(tolerance > 0, "the bits differ");
  const double allowed = kind_of(actual.shape().pixel.element) == 'f' ? tolerance : 1;
  double worst = 0;
  detail::array_of(actual.shape(), [&](ElementPlace at) {
    const double apart =
        std::abs(detail::element_at(actual, at) - detail::element_at(expected, at));
    return worst = apart <= worst ? worst : apart;
  });
  BOOST_TEST(worst <= allowed);
}

void check_tables(const std::vector<ResultTable>& actual,
                  const std::vector<ResultTable>& expected) {
  BOOST_TEST_REQUIRE(actual.size() == expected.size());
  const auto is_close = [](double a, double b) {
    return std::abs(a - b) <= 1e-6 * std::max(1.0, std::abs(b)) || (std::isnan(a) && std::isnan(b));
  };
  for (std::size_t z = 0; z < actual.size(); ++z) {
    BOOST_TEST(actual[z].channels == expected[z].channels);
    BOOST_TEST_REQUIRE(actual[z].columns.size() == expected[z].columns.size());
    for (const auto& [name, values] : expected[z].columns)
      BOOST_TEST(std::ranges::equal(actual[z].columns.at(name), values, is_close), name);
  }
}

/// Each slice is the one before, turned upside down.
HostArray stacked(const HostArray& image, int depth) {
  ArrayShape shape = image.shape();
  shape.depth = depth;
  return detail::array_of(shape, [&](ElementPlace at) {
    return detail::element_at(
        image, {at.x, at.z % 2 == 0 ? at.y : shape.size.height - 1 - at.y, at.channel, 0});
  });
}

void check_case(Queue& queue, const Operation& operation, samples::Case one, int depth) {
  for (HostArray& input : one.inputs) input = stacked(input, depth);
  BOOST_TEST_INFO_SCOPE(operation.name << " on " << one.inputs[0].shape());
  const BuiltOperation built(queue.device(), operation.name, one.shapes(), one.settings);
  std::vector<DeviceArray> inputs, results;
  for (const HostArray& input : one.inputs) {
    queue.upload(input, inputs.emplace_back(GuardedArray(queue, input.shape()).array()));
  }
  if (operation.build_table) {
    check_tables(built.tabulate(queue, inputs),
                 reference::tabulate_reference(operation, one.inputs, one.settings));
    return;
  }
  std::vector<GuardedArray> guarded;
  for (const ArrayShape& shape : built.result_shapes())
    results.push_back(guarded.emplace_back(queue, shape).array());
  built.run(queue, inputs, results);
  const auto expected = reference::run_reference(operation, one.inputs, one.settings);
  BOOST_TEST_REQUIRE(expected.size() == results.size());
  for (std::size_t i = 0; i < results.size(); ++i)
    check_close(guarded[i].read(queue), expected[i], reference::reference_of(operation).tolerance);
}

void check_every_operation(Size size, int depth) {
  on_every_device([&](Queue& queue) {
    for (const Operation& operation : operations()) {
      for (const samples::Case& one : samples::every_case(operation, size))
        check_case(queue, operation, one, depth);
    }
  });
}

}  // namespace

BOOST_AUTO_TEST_SUITE(operations_reference)

BOOST_AUTO_TEST_CASE(each_equals_its_reference_at_odd_sizes) {
  for (const Size size : {Size{1, 1}, {2, 7}, {261, 9}}) check_every_operation(size, 1);
}

BOOST_AUTO_TEST_CASE(each_takes_a_batch) {
  check_every_operation({19, 11}, 3);
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(tiny_operations)

BOOST_AUTO_TEST_CASE(each_on_its_widest_pixels) {
  on_every_device([](Queue& queue) {
    for (const Operation& operation : operations())
      check_case(queue, operation, samples::every_case(operation, {9, 3}).back(), 2);
  });
}

BOOST_AUTO_TEST_CASE(the_filters_in_each_case) {
  on_every_device([](Queue& queue) {
    for (const char* name : {"separable_filter", "box_blur", "erode", "median", "bilateral"}) {
      for (const samples::Case& one : samples::every_case(find_operation(name), {9, 3}))
        check_case(queue, find_operation(name), one, 1);
    }
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
