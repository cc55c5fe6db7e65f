// The C++ side of the operations that measure. tests/python compares them with other libraries.
#include <bifovea/internal/samples.hpp>
#include <bifovea/operators.hpp>
#include <bifovea/reference/operations.hpp>

#include "tests/support/checks.hpp"
#include "tests/support/devices.hpp"

namespace bifovea::test {
namespace {

/// Label 1 is a bar of 4x2 at (1, 1), and label 5 one pixel at (7, 4).
HostArray bar_and_dot() {
  return HostArray(samples::painted({9, 6}, [](int x, int y) -> std::uint8_t {
    return x >= 1 && x <= 4 && (y == 1 || y == 2) ? 1 : x == 7 && y == 4 ? 5 : 0;
  }));
}

/// Whole arrays are aligned, and take the wide loads and stores that views do not.
void check_aligned(Queue& queue, const char* name, const HostArray& image,
                   const Settings& settings) {
  const auto results = run_operation(queue, name, {queue.upload(image)}, settings);
  const auto expected = reference::run_reference(find_operation(name), {image}, settings);
  BOOST_TEST((queue.download(results[0]) == expected[0]), name << " on " << image.shape());
}

void check_each_aligned(Queue& queue, Size size) {
  const HostArray bytes = samples::textured({{ElementType::u8}, size, 2});
  check_aligned(queue, "clahe", bytes, {{"clip", 2}, {"tiles", 2}});
  check_aligned(queue, "equalise", bytes, {});
  check_aligned(queue, "threshold", bytes, {{"level", "otsu"}});
  check_aligned(queue, "integral", bytes, {});
  check_aligned(queue, "canny", bytes, {{"low", 100}, {"high", 300}});
  const HostArray mask = queue.download(threshold(queue, queue.upload(bytes), 90));
  check_aligned(queue, "distance_transform", mask, {});
}

}  // namespace

BOOST_AUTO_TEST_SUITE(operations_measuring)

BOOST_AUTO_TEST_CASE(tables_come_as_structs) {
  on_every_device([](Queue& queue) {
    const DeviceArray labels = queue.upload(bar_and_dot());
    const Statistics whole = statistics(queue, labels).at(0);
    BOOST_TEST((whole.sum == 13 && whole.max == 5 && whole.max_at == PixelPosition{7, 4}));

    const std::vector<MeasuredRegion> regions = measure(queue, labels, labels);
    BOOST_TEST_REQUIRE(regions.size() == 2U);
    BOOST_TEST(regions[0].box == (Rect{1, 1, 4, 2}));
    BOOST_TEST((regions[0].centre_x == 2.5 && regions[0].minor_axis == 2));
    BOOST_TEST((regions[1].label == 5 && regions[1].channels.at(0).mean == 5));
    BOOST_TEST(measure(queue, labels).at(0).channels.empty());

    const std::vector<Contour> corners{{{1, 1}, {1, 2}, {4, 2}, {4, 1}}, {{7, 4}}};
    BOOST_TEST((contours(queue, labels, true) == corners));
  });
}

BOOST_AUTO_TEST_CASE(the_wrong_kind_of_call_is_refused) {
  on_every_device([](Queue& queue) {
    const DeviceArray image = queue.upload(bar_and_dot());
    const auto is_refused = [](const auto& call, const char* reason) {
      return fails_with<ParameterError>([&] { std::ignore = call(); }, {reason});
    };
    BOOST_TEST(is_refused([&] { return run_operation(queue, "measure", {image}); }, "tabulate"));
    BOOST_TEST(is_refused([&] { return tabulate_operation(queue, "equalise", {image}); }, "run()"));
    BOOST_TEST(is_refused([&] { return run_operation(queue, "watershed", {image}); }, "2 or 3"));
    const DeviceArray batch(queue.device(), {{}, {4, 4}, 2});
    BOOST_TEST(is_refused([&] { return statistics(queue, batch); }, "takes one image"));
    BOOST_TEST(is_refused([&] { return queue.record([&] { watershed(queue, image, image); }); },
                          "wait for watershed while recording"));
  });
}

BOOST_AUTO_TEST_CASE(aligned_arrays_of_many_tiles_equal_the_references) {
  on_every_device([](Queue& queue) { check_each_aligned(queue, {2100, 70}); });
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(tiny_measuring)

BOOST_AUTO_TEST_CASE(on_aligned_arrays) {
  on_every_device([](Queue& queue) { check_each_aligned(queue, {36, 17}); });
}

BOOST_AUTO_TEST_CASE(on_sixteen_bits) {
  const HostArray words = samples::textured({{ElementType::u16}, {8, 3}});
  on_every_device([&](Queue& queue) {
    check_aligned(queue, "equalise", words, {});
    check_aligned(queue, "histogram", words, {{"bins", 9}});
  });
}

BOOST_AUTO_TEST_CASE(a_flood_crosses_tiles) {
  const samples::Case flood = samples::sample_of(find_operation("watershed"), {35, 34});
  const Settings diagonals{{"connectivity", 8}};
  on_every_device([&](Queue& queue) {
    const DeviceArray labels =
        watershed(queue, queue.upload(flood.inputs[0]), queue.upload(flood.inputs[1]), {}, 8);
    BOOST_TEST((queue.download(labels) ==
                reference::run_reference(find_operation("watershed"),
                                         {flood.inputs[0], flood.inputs[1]}, diagonals)[0]));
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
