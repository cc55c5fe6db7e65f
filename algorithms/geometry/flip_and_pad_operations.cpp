#include <algorithm>
#include <numeric>

#include <bifovea/internal/text.hpp>

#include "core/border.hpp"
#include "core/operation_kit.hpp"
#include "geometry/strips.hpp"

namespace bifovea::flip_and_pad_operations {
namespace {

using enum ElementType;
using Job = Operation::Job;

Operation::Input any_image() {
  return {"image", {u8, u16, i16, i32, f16, f32}, any_channels};
}

std::vector<int> in_order(int length, bool is_reversed) {
  std::vector<int> places(length);
  std::iota(places.begin(), places.end(), 0);
  if (is_reversed) std::ranges::reverse(places);
  return places;
}

Operation::Launcher build_flip(const Device& device, const Job& job) {
  const auto direction = job.get<std::string>("direction");
  const Size size = job.input().size;
  return geometry::build_pick(device, job.input(), in_order(size.width, direction != "vertical"),
                              in_order(size.height, direction != "horizontal"));
}

Operation flip() {
  return {.name = "flip",
          .summary = "The image mirrored, as OpenCV's flip.",
          .details = "\"horizontal\" swaps left and right, and \"both\" is half a turn.",
          .inputs = {any_image()},
          .parameters = {Parameter("direction", "horizontal", "Which way the pixels move")
                             .among({"horizontal", "vertical", "both"})},
          .reach = Operation::Reach::a_batch,
          .build = build_flip,
          .sample = {.checksum = "e42b99f5ad5fb614"},
          .variants = {{{"direction", "vertical"}}, {{"direction", "both"}}}};
}

/// The place inside that stands for this one, or -1 where the constant does.
int place_inside(int place, int length, Border::Rule rule) {
  if (place >= 0 && place < length) return place;
  if (rule == Border::constant) return -1;
  if (rule == Border::repeat) return std::clamp(place, 0, length - 1);
  const int edge_repeats = rule == Border::reflect ? 1 : 0;
  const int period = rule == Border::wrap ? length : std::max(2 * (length - 1 + edge_repeats), 1);
  const int turned = (place % period + period) % period;
  return turned < length ? turned : period - turned - edge_repeats;
}

std::vector<ArrayShape> padded_shape(const Job& job) {
  border_of(job);
  ArrayShape shape = job.input();
  shape.size.width += job.get<int>("left") + job.get<int>("right");
  shape.size.height += job.get<int>("top") + job.get<int>("bottom");
  if (std::max(shape.size.width, shape.size.height) > max_image_side) {
    throw ParameterError(detail::concat("the padded image would be ", shape.size,
                                        ", but a side may be at most ", max_image_side));
  }
  return {shape};
}

Operation::Launcher build_pad(const Device& device, const Job& job) {
  const Border::Rule rule = border_of(job).rule;
  const auto places = [rule](int before, int length, int after) {
    std::vector<int> all;
    for (int place = -before; place < length + after; ++place)
      all.push_back(place_inside(place, length, rule));
    return all;
  };
  const Size size = job.input().size;
  return geometry::build_pick(device, job.input(),
                              places(job.get<int>("left"), size.width, job.get<int>("right")),
                              places(job.get<int>("top"), size.height, job.get<int>("bottom")),
                              job.get<double>("border_value"));
}

Parameter margin(const char* name, const char* help) {
  return Parameter(name, 0, help).from(0, max_image_side - 1);
}

Operation pad() {
  return {.name = "pad",
          .summary = "The image with a margin round it, as OpenCV's copyMakeBorder.",
          .details = "A margin may be wider than the image.",
          .inputs = {any_image()},
          .parameters = with_border(
              {margin("top", "The rows to add above"), margin("bottom", "The rows to add below"),
               margin("left", "The columns to add on the left"),
               margin("right", "The columns to add on the right")},
              "constant"),
          .results = padded_shape,
          .reach = Operation::Reach::a_batch,
          .build = build_pad,
          .sample = {{{"top", 3}, {"bottom", 8}, {"left", 5}, {"right", 2}, {"border", "mirror"}},
                     "abf42ef3a2f69156"},
          .variants = {{{"border", "constant"}, {"border_value", -3.5}},
                       {{"border", "reflect"}},
                       {{"border", "repeat"}},
                       {{"border", "wrap"}}}};
}

}  // namespace

std::vector<Operation> describe() {
  return {flip(), pad()};
}

}  // namespace bifovea::flip_and_pad_operations
