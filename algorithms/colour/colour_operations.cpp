#include <bifovea/internal/text.hpp>

#include "colour/conversion.hpp"
#include "colour/tables.hpp"
#include "core/operation_kit.hpp"
#include "geometry/uploaded.hpp"

namespace bifovea::colour_operations {
namespace {

using enum ElementType;
using colour::Format;
using Job = Operation::Job;

Operation::Launcher converter(const Device& device, ElementType element, Format source,
                              Format target, const colour::Decoding& decoding = {}) {
  if (source == target) {
    return [](Queue& queue, Operation::Arrays inputs, Operation::Arrays results) {
      queue.copy(inputs[0], results[0]);
    };
  }
  std::optional<Buffer<std::uint32_t>> table;
  if (const auto& entries = colour::table_for(element, target); !entries.empty())
    table = geometry::uploaded(device, entries);
  return [=, kernel = colour::conversion_kernel(device, element, source, target)](
             Queue& queue, Operation::Arrays inputs, Operation::Arrays results) {
    colour::launch_conversion(queue, kernel, inputs[0], results[0], decoding, table);
  };
}

Operation::Launcher build_to_grey(const Device& device, const Job& job) {
  const Format order = job.get<bool>("bgr") ? Format::bgr : Format::rgb;
  return converter(device, u8, job.input().pixel.channels == 1 ? Format::grey : order,
                   Format::grey);
}

Operation to_grey() {
  return {.name = "to_grey",
          .summary = "A colour image in grey, as OpenCV's cvtColor.",
          .details = "One that is grey already is copied. convert_colour takes other types.",
          .inputs = {{"image", {u8}, {3, 1}}},
          .parameters = {Parameter("bgr", false,
                                   "Whether the channels are in OpenCV's order: blue, green, red")
                             .by_keyword()},
          .results =
              [](const Job& job) {
                return std::vector{ArrayShape{{u8}, job.input().size, job.input().depth}};
              },
          .reach = Operation::Reach::a_batch,
          .build = build_to_grey,
          .sample = {.checksum = "e201bbf9f70db16a", .workload = "grey"},
          .variants = {{{"bgr", true}}},
          .python_class = "GreyConverter"};
}

std::vector<ArrayShape> converted_shape(const Job& job) {
  const auto source = job.get<std::string>("source");
  const bool describes_video =
      job.get<std::string>("standard") != "bt601" || job.get<bool>("full_range");
  if (describes_video && !colour::is_video(colour::format_named(source))) {
    throw ParameterError(detail::concat(
        "standard and full_range describe video's layouts, such as nv12, and not ", source));
  }
  return {colour::converted_shape(job.input(), source, job.get<std::string>("target"))};
}

Operation::Launcher build_conversion(const Device& device, const Job& job) {
  const auto source = job.get<std::string>("source");
  return converter(
      device, job.input().pixel.element, colour::format_named(source),
      colour::format_named(job.get<std::string>("target")),
      colour::decoding_of(source, job.get<std::string>("standard"), job.get<bool>("full_range")));
}

std::vector<Operation::Case> conversion_cases() {
  const auto from = [](const char* source, const char* target, Settings more = {}) {
    more.insert({{"source", source}, {"target", target}});
    return more;
  };
  return {{{u8, 1}, from("nv12", "rgb"), {2, 3}},
          {{u8, 1}, from("i420", "hsv", {{"standard", "bt709"}}), {2, 3}},
          {{u16, 1}, from("p010", "bgra", {{"standard", "bt2020"}, {"full_range", true}}), {2, 3}},
          {{u8, 2}, from("uyvy", "ycrcb"), {2, 1}},
          {{u8, 1}, from("bayer_grbg", "rgb"), {3, 3}},
          {{u8, 3}, from("lab", "bgr")},
          {{f32, 4}, from("rgba", "hsv")},
          {{f32, 3}, from("ycbcr", "lab")}};
}

Operation convert_colour() {
  return {
      .name = "convert_colour",
      .summary = "The image in another colour space or layout, as OpenCV's cvtColor.",
      .details =
          "The result has the image's element type. nv12, nv21, i420 and p010 are one channel, "
          "with "
          "the chroma in half as many rows again below the luma; yuyv and uyvy are two channels. "
          "All are uint8 but p010, which is uint16. A Bayer mosaic is named by its first 2x2 "
          "samples, and is uint8 or uint16. hsv and lab are uint8 or floats. The ranges are "
          "OpenCV's: RGB in floats goes from 0 to 1. On the way to and from lab it is held to that "
          "range, and NaN counts as 0; elsewhere NaN spreads through its pixel.",
      .inputs = {{"image", {u8, u16, f16, f32}, {3, 1, 2, 4}}},
      .parameters = {Parameter::required("source", ValueKind::choice, "What the image is in")
                         .among(colour::source_names()),
                     Parameter::required("target", ValueKind::choice, "What the result is in")
                         .among(colour::target_names()),
                     Parameter("standard", "bt601", "The matrix of a video layout")
                         .among({"bt601", "bt709", "bt2020"}),
                     Parameter("full_range", false,
                               "Whether a video layout's levels go from 0 to 255, and not from 16 "
                               "to 235")},
      .results = converted_shape,
      .reach = Operation::Reach::a_batch,
      .build = build_conversion,
      .sample = {{{"source", "rgb"}, {"target", "lab"}}, "03b557ac302b4544"},
      .cases = conversion_cases()};
}

}  // namespace

std::vector<Operation> describe() {
  return {to_grey(), convert_colour()};
}

}  // namespace bifovea::colour_operations
