#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "core/operation_kit.hpp"

namespace bifovea::threshold_operations {
namespace {

using enum ElementType;

/// The ranks of the elements that are above a level, as threshold.cl takes them. It may be empty.
struct Ranks {
  int least, most;
};

Ranks integers_above(double level) {
  using Limits = std::numeric_limits<int>;
  if (level >= Limits::max()) return {1, 0};
  return {static_cast<int>(std::max<double>(std::floor(level) + 1, Limits::min())), Limits::max()};
}

int rank_of(float value) {
  const int size = std::bit_cast<int>(std::abs(value));
  return std::signbit(value) ? -size : size;
}

Ranks floats_above(double level) {
  const auto nearest = static_cast<float>(level);
  return {rank_of(nearest) + (nearest > level ? 0 : 1),
          rank_of(std::numeric_limits<float>::infinity())};
}

Operation::Launcher build(const Device& device, const Operation::Job& job) {
  const ArrayShape shape = job.input();
  const bool is_float = kind_of(shape.pixel.element) == 'f';
  const auto level = job.get<double>("level");
  const Ranks above = is_float ? floats_above(level) : integers_above(level);
  const Kernel kernel = kernel_for(device, "imaging/threshold.cl", "threshold",
                                   {{"IS_FLOAT", is_float}}, {{"INPUT", shape.pixel.element}});
  return [=](Queue& queue, Operation::Arrays inputs, Operation::Arrays results) {
    queue.launch(kernel, element_grid(kernel, shape), inputs[0],
                 shape.size.width * shape.pixel.channels, above.least, above.most, results[0]);
  };
}

}  // namespace

std::vector<Operation> describe() {
  return {{.name = "threshold",
           .summary = "255 where an element is above a level and 0 elsewhere, as OpenCV's "
                      "THRESH_BINARY.",
           .details = "The result is uint8, with the image's channels. The comparison is exact: "
                      "the level is not rounded to the image's type, and may lie beyond its range. "
                      "NaN is above no level.",
           .inputs = {{"image", {u8, u16, i16, i32, f16, f32}, any_channels}},
           .parameters = {Parameter::required("level", ValueKind::number,
                                              "What an element must exceed")},
           .results = each_element_as(u8),
           .reach = Operation::Reach::a_batch,
           .build = build,
           .sample = {.settings = {{"level", 127.5}}, .checksum = "4cce2b49008c7de0"},
           .variants = {{{"level", -0.5}}, {{"level", 1e10}}, {{"level", -1e10}}}}};
}

}  // namespace bifovea::threshold_operations
