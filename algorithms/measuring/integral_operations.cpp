#include "core/operation_kit.hpp"
#include "measuring/integral_stage.hpp"

namespace bifovea::integral_operations {
namespace {

using enum ElementType;
using Job = Operation::Job;

std::vector<ArrayShape> integral_shape(const Job& job) {
  ArrayShape table = job.input().of(job.get<std::string>("kind") == "squares" ? u64 : u32);
  table.size = {table.size.width + 1, table.size.height + 1};
  return {table};
}

Operation::Launcher build(const Device& device, const Job& job) {
  const auto kind = job.get<std::string>("kind");
  const measuring::IntegralStage stage(device, job.input().size, job.input().depth,
                                       kind == "squares");
  std::optional<DeviceArray> sums;
  if (kind == "tilted") sums.emplace(device, integral_shape(job)[0]);
  return [=](Queue& queue, Operation::Arrays inputs, Operation::Arrays tables) {
    stage.run(queue, inputs[0], sums.value_or(tables[0]));
    if (sums) stage.tilt(queue, *sums, tables[0]);
  };
}

}  // namespace

std::vector<Operation> describe() {
  return {
      {.name = "integral",
       .summary = "An integral image, as OpenCV's integral3.",
       .details =
           "The table is one wider and one taller than the image. Squares are uint64. The others "
           "are uint32, which wraps, but leaves the sum over any box of up to 2^24 pixels right.",
       .inputs = {{"image", {u8}}},
       .parameters =
           {Parameter("kind", "sums", "Which table to make").among({"sums", "squares", "tilted"})},
       .results = integral_shape,
       .reach = Operation::Reach::a_batch,
       .build = build,
       .sample = {{{"kind", "tilted"}}, "561f83a7eb3ed1b1", "integral-tilted"},
       .variants = {{{"kind", "sums"}}, {{"kind", "squares"}}},
       .python_class = "Integrator"}};
}

}  // namespace bifovea::integral_operations
