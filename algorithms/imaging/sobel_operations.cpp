#include "core/border.hpp"
#include "core/operation_kit.hpp"

namespace bifovea::sobel_operations {
namespace {

using enum ElementType;

Parameter order(const char* name, const char* help) {
  return Parameter::required(name, ValueKind::integer, help).from(0, 2);
}

std::vector<ArrayShape> result_shape(const Operation::Job& job) {
  if (job.get<int>("dx") + job.get<int>("dy") == 0)
    throw ParameterError("sobel needs dx or dy to be above 0");
  border_of(job);
  const ElementType input = job.input().pixel.element;
  return {job.input().of(input == u8 ? i16 : kind_of(input) == 'f' ? f32 : i32)};
}

Operation::Launcher build(const Device& device, const Operation::Job& job) {
  const ArrayShape shape = job.input();
  const Border border = border_of(job);
  constexpr int item_rows = 4;
  const Kernel kernel =
      kernel_for(device, "imaging/sobel.cl", "sobel",
                 {{"ITEM_ROWS", item_rows}, {"DX", job.get<int>("dx")}, {"DY", job.get<int>("dy")}},
                 {{"INPUT", shape.pixel.element}, {"RESULT", result_shape(job)[0].pixel.element}});
  Grid grid = element_grid(kernel, shape);
  grid.y = detail::divide_up(grid.y, item_rows);
  return [=](Queue& queue, Operation::Arrays inputs, Operation::Arrays results) {
    queue.launch(kernel, grid, inputs[0], shape.size, shape.pixel.channels, border, results[0]);
  };
}

}  // namespace

std::vector<Operation> describe() {
  return {{.name = "sobel",
           .summary = "A derivative of the image over 3x3 pixels, as OpenCV's Sobel.",
           .details = "The result is int16 from uint8, int32 from the other integers, and float32 "
                      "from floats.",
           .inputs = {{"image", {u8, u16, i16, f16, f32}, any_channels}},
           .parameters = with_border({order("dx", "The order of the derivative across"),
                                      order("dy", "The order of the derivative down")}),
           .results = result_shape,
           .reach = Operation::Reach::a_batch,
           .build = build,
           .sample = {.settings = {{"dx", 1}, {"dy", 0}}, .checksum = "611755a1c755fbf3"},
           .variants = {{{"dx", 2}, {"dy", 1}, {"border", "constant"}, {"border_value", 9}}}}};
}

}  // namespace bifovea::sobel_operations
