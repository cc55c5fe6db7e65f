// Grey conversion and integral images.
#include <bifovea/imaging.hpp>

#include "core/operation_kit.hpp"

namespace bifovea::conversion_operations {
namespace {

using enum ElementType;
using Job = Operation::Job;
using Byte = std::uint8_t;

Operation::Launcher build_converter(const Device& device, const Job& job) {
  if (job.input().pixel.channels == 1) {
    return [](Queue& queue, Operation::Arrays grey, Operation::Arrays copy) {
      queue.copy(grey[0], copy[0]);
    };
  }
  const auto order = job.get<bool>("bgr") ? GreyConverter::bgr : GreyConverter::rgb;
  return launcher_of<Rgb, Byte>(GreyConverter(device, order));
}

Operation to_grey() {
  return {.name = "to_grey",
          .summary = "A colour image in grey, as OpenCV's cvtColor.",
          .details = "One that is grey already is copied.",
          .inputs = {{"image", {u8}, {3, 1}}},
          .parameters = {Parameter("bgr", false,
                                   "Whether the channels are in OpenCV's order: blue, green, red")
                             .by_keyword()},
          .results =
              [](const Job& job) {
                return std::vector{ArrayShape{{u8}, job.input().size, job.input().depth}};
              },
          .build = build_converter,
          .sample = {.checksum = "e201bbf9f70db16a", .workload = "grey"},
          .variants = {{{"bgr", true}}},
          .python_class = "GreyConverter"};
}

Operation::Launcher build_integral(const Device& device, const Job& job) {
  const auto integrator = std::make_shared<Integrator>(device, job.input().size);
  const auto kind = job.get<std::string>("kind");
  std::optional<Image<std::uint32_t>> sums;
  if (kind == "tilted") sums.emplace(device, integrator->table_size());
  return [=](Queue& queue, Operation::Arrays inputs, Operation::Arrays tables) {
    const auto image = inputs[0].image<Byte>();
    if (kind == "squares")
      return integrator->squares(queue, image, tables[0].image<std::uint64_t>());
    const auto table = tables[0].image<std::uint32_t>();
    integrator->sums(queue, image, sums.value_or(table));
    if (sums) integrator->tilted(queue, *sums, table);
  };
}

std::vector<ArrayShape> integral_shape(const Job& job) {
  ArrayShape table = job.input().of(job.get<std::string>("kind") == "squares" ? u64 : u32);
  table.size = {table.size.width + 1, table.size.height + 1};
  return {table};
}

Operation integral() {
  return {
      .name = "integral",
      .summary = "An integral image, as OpenCV's integral3.",
      .details =
          "The table is one wider and one taller than the image. Squares are uint64. The others "
          "are uint32, which wraps, but leaves the sum over any box of up to 2^24 pixels right.",
      .inputs = {{"image", {u8}}},
      .parameters =
          {Parameter("kind", "sums", "Which table to make").among({"sums", "squares", "tilted"})},
      .results = integral_shape,
      .build = build_integral,
      .sample = {{{"kind", "tilted"}}, "561f83a7eb3ed1b1", "integral-tilted"},
      .variants = {{{"kind", "sums"}}, {{"kind", "squares"}}},
      .python_class = "Integrator"};
}

}  // namespace

std::vector<Operation> describe() {
  return {to_grey(), integral()};
}

}  // namespace bifovea::conversion_operations
