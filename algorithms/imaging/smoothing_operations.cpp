// Separable filters and pyramids.
#include <bifovea/smoothing.hpp>

#include "core/operation_kit.hpp"

namespace bifovea::smoothing_operations {
namespace {

using enum ElementType;
using Job = Operation::Job;
using Taps = std::vector<float>;

constexpr const char* about_filters =
    "The image is mirrored at its edges, as OpenCV does by default. Bytes are rounded and "
    "saturated.";

Operation::Launcher build_filter(const Device& device, const Job& job, Taps rows, Taps columns) {
  SeparableFilter filter(device, job.input().size, std::move(rows), std::move(columns));
  if (job.input().pixel.element == f32) return launcher_of<float, float>(std::move(filter));
  return launcher_of<std::uint8_t, std::uint8_t>(std::move(filter));
}

Operation separable_filter() {
  const Taps binomial{1 / 64.F, 6 / 64.F, 15 / 64.F, 20 / 64.F, 15 / 64.F, 6 / 64.F, 1 / 64.F};
  return {.name = "separable_filter",
          .summary =
              "The image correlated along its rows and then its columns, as OpenCV's sepFilter2D.",
          .details = about_filters,
          .inputs = {{"image", {u8, f32}, any_channels}},
          .parameters = {Parameter::required("row_taps", ValueKind::taps,
                                             "An odd number of weights, up to 8191"),
                         Parameter::optional("column_taps", ValueKind::taps,
                                             "The same for the columns; by default the rows'")},
          .reach = Operation::Reach::one_channel,
          .build =
              [](const Device& device, const Job& job) {
                const auto rows = job.get<Taps>("row_taps");
                return build_filter(device, job, rows,
                                    job.get<std::optional<Taps>>("column_taps").value_or(rows));
              },
          .sample = {{{"row_taps", binomial}}, "ef9f77154c4227aa", "blur"},
          .variants = {{{"column_taps", Taps{-1, 0, 2}}}},
          .python_class = "SeparableFilter"};
}

Operation gaussian_blur() {
  return {.name = "gaussian_blur",
          .summary = "The image blurred by a Gaussian that reaches three times sigma each way.",
          .details = about_filters,
          .inputs = {{"image", {u8, f32}, any_channels}},
          .parameters = {Parameter::required("sigma", ValueKind::number,
                                             "The standard deviation, in pixels")
                             .from(0.01, 1000)},
          .reach = Operation::Reach::one_channel,
          .build =
              [](const Device& device, const Job& job) {
                const Taps taps = gaussian_taps(job.get<double>("sigma"));
                return build_filter(device, job, taps, taps);
              },
          .sample = {{{"sigma", 1.5}}, "44d834fb8502fa28"}};
}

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
  return {separable_filter(), gaussian_blur(), gaussian_pyramid()};
}

}  // namespace bifovea::smoothing_operations
