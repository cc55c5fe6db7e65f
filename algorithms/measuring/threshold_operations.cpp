#include <algorithm>
#include <cmath>
#include <limits>

#include "core/operation_kit.hpp"
#include "measuring/counter.hpp"
#include "measuring/ranks.hpp"

namespace bifovea::threshold_operations {
namespace {

using enum ElementType;
using namespace measuring;
using Job = Operation::Job;

constexpr int cost_of_a_search = 200'000;  ///< For each item, with 65536 bins.

Kernel marking_kernel(const Device& device, const char* name) {
  return Program::built_in(device, "measuring/threshold.cl").kernel(name);
}

int highest_rank(ElementType element) {
  return holds_floats(element) ? rank_of_infinity : std::numeric_limits<int>::max();
}

Operation::Launcher build_otsu(const Device& device, const ArrayShape& shape) {
  const Counter counter(device, shape, Bins::finest_for(shape.pixel.element), {shape.size});
  const Kernel find = Program::built_in(device, "measuring/otsu.cl")
                          .kernel("find_otsu_levels")
                          .with_cost(cost_of_a_search);
  const Kernel mark = marking_kernel(device, "threshold");
  const Buffer<int> levels(device, std::size_t(shape.pixel.channels) * shape.depth);
  return [=](Queue& queue, Operation::Arrays inputs, Operation::Arrays results) {
    const Layout layout(shape);
    const Bins& bins = counter.bins();
    counter.run(queue, inputs[0]);
    queue.launch(find, counter.grid(), counter.histograms(), bins.count, bins.first,
                 static_cast<int>(bins.rule == Bins::by_range), layout, counter.table(), levels);
    queue.launch(mark, patch_grid(layout, shape.depth), bytes_of(inputs[0]), layout, 0,
                 highest_rank(shape.pixel.element), 1, levels, results[0]);
  };
}

Operation::Launcher build_threshold(const Device& device, const Job& job) {
  const ArrayShape shape = job.input();
  if (job.settings.at("level").kind() == ValueKind::choice) return build_otsu(device, shape);
  const std::int64_t above = least_rank_above(job.get<double>("level"), shape.pixel.element);
  const bool marks_any = above <= highest_rank(shape.pixel.element);
  const int least = marks_any ? static_cast<int>(above) : 1;
  const int most = marks_any ? highest_rank(shape.pixel.element) : 0;
  const Kernel mark = marking_kernel(device, "threshold");
  const Buffer<int> no_levels(device, 1);
  return [=](Queue& queue, Operation::Arrays inputs, Operation::Arrays results) {
    const Layout layout = Layout(shape).flattened();
    queue.launch(mark, patch_grid(layout, shape.depth), bytes_of(inputs[0]), layout, least, most, 0,
                 no_levels, results[0]);
  };
}

Operation threshold() {
  return {
      .name = "threshold",
      .summary =
          "255 where an element is above a level and 0 elsewhere, as OpenCV's "
          "THRESH_BINARY.",
      .details =
          "The result is uint8, with the image's channels. The comparison is exact: the "
          "level is not rounded to the image's type, and may lie beyond its range. NaN is "
          "above no level. Otsu's method finds the level that best splits each channel of "
          "each image in two, from its finite elements.",
      .inputs = {{"image", {u8, u16, i16, i32, f16, f32}, any_channels}},
      .parameters = {Parameter::required("level", ValueKind::number, "What an element must exceed")
                         .among({"otsu"})},
      .results = each_element_as(u8),
      .reach = Operation::Reach::a_batch,
      .build = build_threshold,
      .sample = {.settings = {{"level", 127.5}}, .checksum = "4cce2b49008c7de0"},
      .variants = {{{"level", -0.5}}, {{"level", 1e10}}, {{"level", -1e10}}, {{"level", "otsu"}}}};
}

Operation::Launcher build_adaptive(const Device& device, const Job& job) {
  const ArrayShape shape = job.input();
  const auto blur = std::make_shared<BuiltOperation>(
      device, job.get<std::string>("method") == "mean" ? "box_blur" : "gaussian_blur", job.inputs,
      Settings{{"side", job.get<int>("side")}, {"border", "repeat"}});
  const DeviceArray means(device, shape);
  const Kernel mark = marking_kernel(device, "threshold_by_means");
  const auto given = job.get<double>("offset");
  // An integer is above mean - offset just when it is above mean - ceil(offset).
  const auto offset = static_cast<float>(
      holds_floats(shape.pixel.element) ? given : std::clamp(std::ceil(given), -0x1p17, 0x1p17));
  return [=](Queue& queue, Operation::Arrays inputs, Operation::Arrays results) {
    const Layout layout = Layout(shape).flattened();
    blur->run(queue, {inputs[0]}, {means});
    queue.launch(mark, patch_grid(layout, shape.depth), bytes_of(inputs[0]), layout,
                 bytes_of(means), offset, results[0]);
  };
}

Operation adaptive_threshold() {
  return {.name = "adaptive_threshold",
          .summary =
              "255 where an element is above the mean of those round it less an offset, as "
              "OpenCV's adaptiveThreshold.",
          .details =
              "The result is uint8, with the image's channels. The mean is rounded to the "
              "image's type, and the image's edge is repeated. A window that holds NaN "
              "gives 0.",
          .inputs = {{"image", {u8, u16, i16, f32}, any_channels}},
          .parameters = {Parameter::required("side", ValueKind::integer, "The side of the window")
                             .from(3, 255)
                             .odd(),
                         Parameter("offset", 0.0, "What is taken from the mean").from(-1e30, 1e30),
                         Parameter("method", "mean", "How the window's elements are weighted")
                             .among({"mean", "gaussian"})},
          .results = each_element_as(u8),
          .reach = Operation::Reach::a_batch,
          .build = build_adaptive,
          .sample = {.settings = {{"side", 5}, {"offset", 2}}, .checksum = "5c08b0902147c39d"},
          .cases = {{{u8, 3}, {{"offset", -1.5}}},
                    {{u16, 3}, {{"side", 7}, {"method", "gaussian"}}},
                    {{f32, 3}, {{"offset", 0.25}}}}};
}

}  // namespace

std::vector<Operation> describe() {
  return {threshold(), adaptive_threshold()};
}

}  // namespace bifovea::threshold_operations
