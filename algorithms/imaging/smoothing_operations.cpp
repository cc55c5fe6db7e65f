// Pyramids.
#include <bifovea/smoothing.hpp>

#include "core/operation_kit.hpp"

namespace bifovea::smoothing_operations {
namespace {

using enum ElementType;
using Job = Operation::Job;

std::vector<ArrayShape> level_shapes(const Job& job) {
  std::vector<ArrayShape> levels{job.input().of(f32)};
  while (std::ssize(levels) < job.get<int>("levels")) {
    ArrayShape next = levels.back();
    next.size = {(next.size.width + 1) / 2, (next.size.height + 1) / 2};
    levels.push_back(next);
  }
  return levels;
}

Operation::Launcher build_pyramid(const Device& device, const Job& job) {
  const bool centred = job.get<std::string>("sampling") == "centred";
  const auto pyramid =
      std::make_shared<GaussianPyramid>(device, job.input().size, job.get<int>("levels"),
                                        centred ? GaussianPyramid::centred : GaussianPyramid::even);
  return [pyramid](Queue& queue, Operation::Arrays inputs, Operation::Arrays levels) {
    inputs[0].pixel().element == f32 ? pyramid->run(queue, inputs[0].image<float>())
                                     : pyramid->run(queue, inputs[0].image<std::uint8_t>());
    for (int i = 0; i < std::ssize(levels); ++i)
      queue.copy(pyramid->level(i), levels[i].image<float>());
  };
}

Operation gaussian_pyramid() {
  return {.name = "gaussian_pyramid",
          .summary = "The levels of a pyramid, each blurred and half the size of the one before.",
          .details =
              "They are float32, and the first is the image. Sizes are rounded up. Even sampling "
              "takes every second pixel, as OpenCV's pyrDown; with centred sampling every level "
              "spans the whole image.",
          .inputs = {{"image", {u8, f32}, any_channels}},
          .parameters = {Parameter::required("levels", ValueKind::integer, "How many")
                             .from(1, 16)
                             .known_as("the number of levels"),
                         Parameter("sampling", "even", "Where a level's pixels lie")
                             .among({"even", "centred"})
                             .by_keyword()},
          .results = level_shapes,
          .reach = Operation::Reach::one_channel,
          .build = build_pyramid,
          .sample = {{{"levels", 4}}, "a95cc974ca85979f", "pyramid-levels"},
          .variants = {{{"sampling", "centred"}}},
          .python_class = "GaussianPyramid",
          .gives_list = true};
}

}  // namespace

std::vector<Operation> describe() {
  return {gaussian_pyramid()};
}

}  // namespace bifovea::smoothing_operations
