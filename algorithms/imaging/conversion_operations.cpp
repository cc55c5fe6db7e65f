// Grey conversion.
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

}  // namespace

std::vector<Operation> describe() {
  return {to_grey()};
}

}  // namespace bifovea::conversion_operations
