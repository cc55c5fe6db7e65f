// Erosion and dilation, and the two in turn.
#include <bifovea/morphology.hpp>
#include <limits>

#include "core/operation_kit.hpp"
#include "filters/neighbours.hpp"
#include "filters/sliding_window.hpp"

namespace bifovea::extreme_operations {
namespace {

using enum ElementType;
using filters::Extreme;
using Job = Operation::Job;

/// Up to so many pixels, one pass that reads each is faster than the two of a sliding window.
constexpr std::size_t most_for_one_pass = 9;

/// A constant that never wins, so that pixels beyond the image are ignored.
Border losing_border(ElementType element, Extreme extreme) {
  using Floats = std::numeric_limits<float>;
  if (extreme == Extreme::greatest)
    return {Border::constant, element == i16 ? -32768 : 0, -Floats::infinity()};
  const int greatest = element == boolean ? 1 : element == i16 ? 32767 : 65535;
  return {Border::constant, greatest, Floats::quiet_NaN()};
}

std::optional<Border> given_border(const Job& job) {
  if (job.settings.at("border").has_value()) return border_of(job);
  if (job.get<double>("border_value") != 0)
    throw ParameterError("border_value needs the border \"constant\"");
  return std::nullopt;
}

std::vector<ArrayShape> checked_shape(const Job& job) {
  given_border(job);
  const auto element = job.get<Element>("element");
  detail::require_range("the element's longer side",
                        std::max(element.size().width, element.size().height), 1,
                        filters::widest_window);
  if (std::ranges::all_of(element.pixels(), std::logical_not()))
    throw ParameterError("the structuring element has no pixel set");
  return {job.input()};
}

filters::Pass pass_for(const Device& device, const Job& job, Extreme extreme) {
  const auto element = job.get<Element>("element");
  const Border border =
      given_border(job).value_or(losing_border(job.input().pixel.element, extreme));
  if (element.size().area() > most_for_one_pass && std::ranges::count(element.pixels(), 0) == 0)
    return filters::window_extreme(device, job.input(), element.size(), extreme, border);
  filters::Weights weights(element.size());
  std::ranges::copy(element.pixels(), weights.data());
  return filters::extreme_neighbour(device, job.input(), weights, extreme, border);
}

Operation::Launcher build(const Device& device, const Job& job, const std::vector<Extreme>& steps) {
  const filters::Pass first = pass_for(device, job, steps[0]);
  if (steps.size() == 1) return filters::launcher_of(first);
  return
      [first, second = pass_for(device, job, steps[1]), between = DeviceArray(device, job.input())](
          Queue& queue, Operation::Arrays inputs, Operation::Arrays results) {
        first(queue, inputs[0], between);
        second(queue, between, results[0]);
      };
}

Operation morphology(const char* name, const std::vector<Extreme>& steps, const char* summary,
                     const char* checksum) {
  Parameter element("element", 3, "The pixels to look at, or the side of a square of them");
  element.kind = ValueKind::element;
  std::vector<Parameter> parameters = with_border({element});
  Parameter& border = parameters[1];
  border.help += "; by default nothing that counts";
  border.default_value = {};
  border.may_be_none = true;
  return {
      .name = name,
      .summary = summary,
      .details =
          "The entries of an element count unless they are 0. Its anchor is its centre, "
          "and its sides go up to 255. The time for a full rectangle hardly depends on "
          "its size. NaN counts as the greatest value.",
      .inputs = {{"image", {u8, u16, i16, f32, boolean}, any_channels}},
      .parameters = parameters,
      .results = checked_shape,
      .reach = Operation::Reach::a_batch,
      .build = [steps](const Device& device, const Job& job) { return build(device, job, steps); },
      .sample = {{{"element", ellipse_element({5, 5})}}, checksum},
      .cases = {{{u8, 3}, {{"element", rectangle_element({12, 3})}}},
                {{boolean, 1}, {{"element", 4}}},
                {{u16, 2}, {{"element", 3}, {"border", "constant"}, {"border_value", 30000}}},
                {{i16, 4}, {{"element", rectangle_element({2, 11})}}},
                {{f32, 1}, {{"element", 5}, {"border", "wrap"}}},
                {{f32, 3}, {{"element", cross_element({3, 3})}}}}};
}

}  // namespace

std::vector<Operation> describe() {
  using enum Extreme;
  return {
      morphology("erode", {least}, "The least value under the element, as OpenCV's erode.",
                 "2f0601a7a5a9d72f"),
      morphology("dilate", {greatest}, "The greatest value under the element, as OpenCV's dilate.",
                 "78332e65c0e45452"),
      morphology("opening", {least, greatest},
                 "An erosion and then a dilation, which removes specks.", "09e89294d6b21b5e"),
      morphology("closing", {greatest, least}, "A dilation and then an erosion, which closes gaps.",
                 "ace08c35f2139d05")};
}

}  // namespace bifovea::extreme_operations
