// From floats to the integers that a graph cut takes.
#include <bifovea/graphcut.hpp>

#include "core/operation_kit.hpp"

namespace bifovea::quantise_operations {
namespace {

using enum ElementType;
using Job = Operation::Job;

Operation quantise() {
  return {
      .name = "quantise",
      .summary = "Floats times a scale, rounded to the int32 capacities or costs of a graph cut.",
      .details =
          "Infinity becomes 2^31 - 1. What else does not fit becomes -2^31, which a graph cut "
          "refuses.",
      .inputs = {{"values", {f32}}},
      .parameters = {Parameter::required("scale", ValueKind::number, "What 1.0 becomes")
                         .from(1e-12, 1e12)
                         .known_as("the scale")},
      .results = each_element_as(i32),
      .build =
          [](const Device& device, const Job& job) {
            return launcher_of<float, std::int32_t>(Quantiser(device, job.get<float>("scale")));
          },
      .sample = {{{"scale", 1000}}, "3e470bf362c08ebc"},
      .variants = {{{"scale", 1e8}}},
      .python_class = "Quantiser"};
}

}  // namespace

std::vector<Operation> describe() {
  return {quantise()};
}

}  // namespace bifovea::quantise_operations
