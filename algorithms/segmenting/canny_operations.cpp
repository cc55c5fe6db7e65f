#include <algorithm>
#include <limits>

#include "core/operation_kit.hpp"
#include "labeling/run_forest.hpp"
#include "measuring/ranks.hpp"

namespace bifovea::canny_operations {
namespace {

using enum ElementType;

constexpr Size ridge_tile{128, 16};

/// The float that a magnitude exceeds just when it exceeds the level.
float magnitude_limit(double level, bool squared) {
  const std::int64_t above = measuring::least_rank_above(squared ? level * level : level, f32);
  const auto limit = static_cast<float>(measuring::value_of_rank(static_cast<int>(above - 1), f32));
  return limit < std::numeric_limits<float>::min() ? 0 : limit;
}

Operation::Launcher build(const Device& device, const Operation::Job& job) {
  const ArrayShape shape = job.input();
  const Size size = shape.size;
  const bool squared = job.get<std::string>("norm") == "l2";
  const float first = magnitude_limit(job.get<double>("low"), squared);
  const float second = magnitude_limit(job.get<double>("high"), squared);
  const Kernel ridges =
      kernel_for(device, "segmenting/canny.cl", "find_ridges",
                 {{"IS_FLOAT", shape.pixel.element == f32}}, {{"INPUT", shape.pixel.element}});
  const Grid tiles{detail::divide_up(size.width, ridge_tile.width),
                   detail::divide_up(size.height, ridge_tile.height)};
  const Kernel draw =
      Program::built_in(device, "segmenting/components.cl").kernel("draw_seeded_runs");
  const imaging::BitMask weak(device, size), strong(device, size);
  const labeling::RunForest forest(device, size, labeling::RunForest::Joins::eight_neighbours);
  return [=](Queue& queue, Operation::Arrays inputs, Operation::Arrays results) {
    queue.launch(ridges, tiles, inputs[0], size, shape.pixel.channels, static_cast<int>(squared),
                 std::min(first, second), std::max(first, second), weak.words, strong.words);
    forest.join_seeded(queue, weak, strong);
    queue.launch(draw, forest.tiles(), weak.words, strong.words, size, forest.parents(),
                 results[0].image<std::uint8_t>());
  };
}

Parameter level(const char* name, const char* help) {
  return Parameter::required(name, ValueKind::number, help).from(0, 1e18);
}

}  // namespace

std::vector<Operation> describe() {
  return {
      {.name = "canny",
       .summary = "Thin edges, as OpenCV's Canny.",
       .details = "The result is a mask of 0 and 255, with one channel. The gradient is Sobel's "
                  "over 3x3 pixels, so a step of 1 has a magnitude of 4; of several channels "
                  "the steepest counts. It does not blur first. The lesser of the two levels is "
                  "taken as `low`. A gradient that is NaN is no edge.",
       .inputs = {{"image", {u8, u16, f32}, any_channels}},
       .parameters = {level("low", "An edge goes on where the gradient is above this"),
                      level("high", "An edge starts where the gradient is above this"),
                      Parameter(
                          "norm", "l1",
                          "The gradient's magnitude: the sum of its two parts, or its true length")
                          .among({"l1", "l2"})},
       .results =
           [](const Operation::Job& job) {
             return std::vector{ArrayShape{{u8}, job.input().size, job.input().depth}};
           },
       .build = build,
       .sample = {.settings = {{"low", 120}, {"high", 300}}, .checksum = "1208bb5813f5c490"},
       .variants = {{{"low", 30000.5}, {"high", 150}, {"norm", "l2"}}}}};
}

}  // namespace bifovea::canny_operations
