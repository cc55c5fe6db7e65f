#include <algorithm>
#include <cmath>

#include <bifovea/internal/elements.hpp>
#include <bifovea/internal/text.hpp>
#include <bifovea/tensor.hpp>

#include "core/operation_kit.hpp"
#include "geometry/tensor_shapes.hpp"

namespace bifovea::tensor_operations {
namespace {

using enum ElementType;
using Job = Operation::Job;

void check_box(const std::vector<double>& row, int images) {
  const auto require = [](const char* what, double number, int least, int most) {
    if (std::nearbyint(number) >= least && std::nearbyint(number) <= most) return;
    throw ParameterError(
        detail::concat(what, " of a box must be from ", least, " to ", most, ", not ", number));
  };
  constexpr int most = TensorMaker::most_box_side;
  if (row.size() == 5) require("the image", row[0], 0, images - 1);
  const std::size_t x = row.size() - 4;
  require("the x", row[x], -most, most);
  require("the y", row[x + 1], -most, most);
  require("the width", row[x + 2], 1, most);
  require("the height", row[x + 3], 1, most);
}

Size size_of_table(const NumberRows& rows) {
  return {static_cast<int>(rows[0].size()), static_cast<int>(rows.size())};
}

std::vector<ArrayShape> result_shape(const Job& job) {
  const int images = job.input().depth;
  const auto boxes = job.get<std::optional<NumberRows>>("boxes");
  const int crops = boxes ? geometry::count_crops(images, size_of_table(*boxes)) : images;
  for (const std::vector<double>& row : boxes.value_or(NumberRows())) check_box(row, images);
  return {geometry::shape_of_tensor(job.input().pixel, job.settings, crops)};
}

Operation::Launcher build(const Device& device, const Job& job) {
  std::optional<DeviceArray> boxes;
  if (const auto rows = job.get<std::optional<NumberRows>>("boxes")) {
    boxes = Queue(device).upload(
        detail::array_of({{i32}, size_of_table(*rows)},
                         [&](detail::ElementPlace at) { return (*rows)[at.y][at.x]; }));
  }
  Settings others = job.settings;
  others.erase("boxes");
  return [boxes, maker = TensorMaker(device, job.input().pixel, others)](
             Queue& queue, Operation::Arrays inputs, Operation::Arrays results) {
    maker.run(queue, inputs[0], boxes, results[0]);
  };
}

std::vector<HostArray> colour_to_two_fifths(Size size, Settings& settings) {
  settings["size"] = Size{std::max(size.width * 2 / 5, 1), std::max(size.height * 2 / 5, 1)};
  return {samples::textured({{u8, 3}, size})};
}

std::vector<Operation::Case> cases() {
  return {{{u8, 3},
           {{"size", Size{70, 37}},
            {"letterbox", true},
            {"border_value", 114},
            {"mean", NumberRows{{0.485, 0.456, 0.406}}},
            {"std", NumberRows{{0.229, 0.224, 0.225}}}}},
          {{u8, 3}, {{"size", 16}, {"boxes", NumberRows{{-2, 1, 9, 30}}}, {"letterbox", true}}},
          {{u16, 1}, {{"dtype", "float16"}, {"mean", 0.5}}}};
}

}  // namespace

std::vector<Operation> describe() {
  return {
      {.name = "to_tensor",
       .summary = "Images, or boxes in them, resized and normalised as a network's input.",
       .details =
           "Each is cropped, resized linearly, and becomes (level / white - mean) / std, where "
           "white "
           "is 255 for uint8, 65535 for uint16 and 1 for floats. In Python the result has the "
           "shape "
           "(N, C, H, W). Elsewhere each crop is one image of one channel, with its planes one "
           "below "
           "another. One image takes any number of boxes. A batch takes one box for all, one for "
           "each, or rows that start with the number of an image. Boxes are rounded to whole "
           "pixels, "
           "and may reach past the image's edge.",
       .inputs = {{"images", {u8, u16, f16, f32}, {3, 1, 2, 4}}},
       .parameters =
           {Parameter::required("size", ValueKind::size, "The width and height of each plane")
                .from(1, max_image_side)
                .known_as("the tensor's size"),
            Parameter::optional("boxes", ValueKind::matrix,
                                "Rows of x, y, width and height; by default, each whole image"),
            Parameter("letterbox", false, "Whether a crop keeps its shape, centred between bars"),
            Parameter("mean", NumberRows(1, {0.0}),
                      "What is subtracted: one number, or one a channel"),
            Parameter("std", NumberRows(1, {1.0}),
                      "What then divides: one number, or one a channel"),
            Parameter("dtype", "float32", "The result's type").among({"float32", "float16"}),
            Parameter("border_value", 0.0,
                      "The level of the bars, and of what lies beyond the image")
                .by_keyword()},
       .results = result_shape,
       .reach = Operation::Reach::a_batch,
       .build = build,
       .sample = {.checksum = "bdcf601ae8a7e50c", .inputs = colour_to_two_fifths},
       .cases = cases()}};
}

}  // namespace bifovea::tensor_operations
