// A change of element type. It is a per-pixel expression, so a pipeline joins it with its
// neighbours.
#include <algorithm>
#include <array>

#include <bifovea/per_pixel.hpp>

#include "core/operation_kit.hpp"

namespace bifovea::convert_operations {
namespace {

using enum ElementType;
using Job = Operation::Job;

constexpr std::array all_types{u8, u16, i16, i32, f16, f32};

std::vector<std::string> type_names() {
  std::vector<std::string> names;
  names.reserve(all_types.size());
  for (const ElementType type : all_types) names.emplace_back(name_of(type));
  return names;
}

ElementType type_of(const Job& job) {
  return *std::ranges::find(all_types, job.get<std::string>("dtype"),
                            [](ElementType type) { return name_of(type); });
}

Operation::Launcher build(const Device& /*device*/, const Job& job) {
  // Without arithmetic an int32 keeps all its bits, which a float would not hold.
  const bool only_changes_type = job.get<double>("scale") == 1 && job.get<double>("offset") == 0;
  const PerPixel step(only_changes_type ? "a" : "a * scale + offset", type_of(job));
  PerPixel::Operands numbers;
  if (!only_changes_type)
    numbers = {{"scale", job.get<float>("scale")}, {"offset", job.get<float>("offset")}};
  return [=](Queue& queue, Operation::Arrays inputs, Operation::Arrays results) {
    PerPixel::Operands operands = numbers;
    operands.emplace("a", inputs[0]);
    step.run(queue, operands, results[0]);
  };
}

}  // namespace

std::vector<Operation> describe() {
  constexpr double most = 1e38;
  return {{.name = "convert",
           .summary = "Each element times a scale, plus an offset, as another type, as OpenCV's "
                      "convertTo.",
           .details = "It computes in float32, unless it only changes the type. An integer result "
                      "is rounded to nearest even and saturated, and NaN becomes 0.",
           .inputs = {{"image", {all_types.begin(), all_types.end()}, any_channels}},
           .parameters =
               {Parameter::required("dtype", ValueKind::choice, "The result's type")
                    .among(type_names()),
                Parameter("scale", 1.0, "What each element is multiplied by").from(-most, most),
                Parameter("offset", 0.0, "What is then added").from(-most, most)},
           .results = [](const Job& job) { return std::vector{job.input().of(type_of(job))}; },
           .reach = Operation::Reach::a_batch,
           .build = build,
           .sample = {{{"dtype", "float32"}, {"scale", 1 / 255.0}, {"offset", -0.5}},
                      "51eb6cfbd0efb801"},
           .cases = {{{f32, 3}, {{"dtype", "uint8"}, {"scale", 2.5}}},
                     {{i32, 2}, {{"dtype", "uint16"}, {"scale", 1}, {"offset", 0}}},
                     {{i16, 4}, {{"dtype", "float16"}}}}}};
}

}  // namespace bifovea::convert_operations
