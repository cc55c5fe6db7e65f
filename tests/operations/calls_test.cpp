#include <bifovea/internal/parameter_tables.hpp>
#include <bifovea/internal/samples.hpp>
#include <bifovea/operators.hpp>
#include <bifovea/reference/operations.hpp>
#include <bifovea/stereo.hpp>
#include <cmath>
#include <set>

#include "tests/support/checks.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/files.hpp"

namespace bifovea::test {
namespace {

constexpr ArrayShape grey_shape{{ElementType::u8}, {40, 30}};

auto refuses(std::string_view name, const ArrayShape& shape, const Settings& settings,
             std::initializer_list<std::string> parts) {
  return fails_with<ParameterError>(
      [&] { std::ignore = find_operation(name).job_for({shape}, settings); }, parts);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(operations_calls)

BOOST_AUTO_TEST_CASE(a_mistake_is_named) {
  BOOST_TEST(refuses("meadian", grey_shape, {}, {"no operation \"meadian\"", "median"}));
  BOOST_TEST(refuses("median", grey_shape, {{"size", 3}}, {"no parameter \"size\"", "side"}));
  BOOST_TEST(refuses("median", grey_shape, {{"side", 4}}, {"must be odd", "not 4"}));
  BOOST_TEST(refuses("median", grey_shape, {{"side", 3.0}}, {"an integer, not a number"}));
  BOOST_TEST(refuses("median", grey_shape, {{"side", Value()}}, {"needs a value"}));
  BOOST_TEST(
      refuses("median", grey_shape.of(ElementType::f16), {}, {"float32 or bool, not float16"}));
  BOOST_TEST(refuses("resize", grey_shape, {}, {"resize needs a value for size"}));
  BOOST_TEST(refuses("resize", grey_shape, {{"size", Size{4, 0}}}, {"from 1 to 32768, not 0"}));
  BOOST_TEST(refuses("gaussian_blur", grey_shape, {{"sigma", NAN}}, {"sigma must be from 0.01"}));
  BOOST_TEST(refuses("integral", grey_shape, {{"kind", "cubes"}}, {"sums, squares or tilted"}));
  BOOST_TEST(
      refuses("integral", {{ElementType::u8, 3}, {4, 4}}, {}, {"1 channel, not 3", "to_grey"}));
  BOOST_TEST(refuses("remap", grey_shape, {}, {"must be 2, not 1"}));
}

BOOST_AUTO_TEST_CASE(a_built_one_refuses_other_shapes_and_overlaps) {
  on_every_device([](Queue& queue) {
    const BuiltOperation built(queue.device(), "median", {grey_shape});
    const DeviceArray wide(queue.device(), {grey_shape.pixel, {80, 30}});
    const DeviceArray left = wide.view({0, 0, 40, 30});
    BOOST_TEST(fails_with<ParameterError>([&] { built.run(queue, {wide}, {left}); },
                                          {"80x30 uint8 but must be 40x30"}));
    BOOST_TEST(fails_with<ParameterError>(
        [&] {
          built.run(queue, {left}, {wide.view({39, 0, 40, 30})});
        },
        {"overlaps"}));
    BOOST_CHECK_NO_THROW(built.run(queue, {left}, {wide.view({40, 0, 40, 30})}));
  });
}

BOOST_AUTO_TEST_CASE(functions_chain_and_can_be_recorded) {
  const HostArray photo = samples::textured({{ElementType::u8, 3}, {40, 30}});
  std::vector expected{photo};
  for (const auto& [name, settings] :
       std::vector<std::pair<std::string, Settings>>{{"median", {{"side", 5}}},
                                                     {"to_grey", {}},
                                                     {"opening", {}},
                                                     {"resize", {{"size", 17}}}}) {
    expected = reference::run_reference(find_operation(name), expected, settings);
  }
  on_every_device([&](Queue& queue) {
    const DeviceArray input = queue.upload(photo);
    const auto chain = [&] {
      return resize(queue, opening(queue, to_grey(queue, median(queue, input, 5))), {17, 17});
    };
    BOOST_TEST((queue.download(chain()) == expected[0]));
    std::optional<DeviceArray> result;
    const Recording recording = queue.record([&] { result = chain(); });
    queue.replay(recording);
    BOOST_TEST((queue.download(*result) == expected[0]));
  });
}

BOOST_AUTO_TEST_CASE(each_has_a_function_in_the_header) {
  const std::string header = read_bytes(source_file("algorithms/include/bifovea/operators.hpp"));
  for (const Operation& operation : operations())
    BOOST_TEST(mentions(header, {' ' + operation.name + '(', '"' + operation.name + '"'}));
}

BOOST_AUTO_TEST_CASE(names_and_flags_are_distinct_and_defaults_keep_their_rules) {
  std::set<std::string> names;
  for (const Operation& operation : operations()) BOOST_TEST(names.insert(operation.name).second);
  for (const ParameterTable* table : parameter_tables()) {
    std::set<std::string> words;
    for (const Parameter& parameter : table->parameters) {
      BOOST_TEST(words.insert(parameter.name).second);
      BOOST_TEST((parameter.flag.empty() || words.insert(parameter.flag).second));
      BOOST_CHECK_NO_THROW(std::ignore = parameter.checked(parameter.default_value));
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
