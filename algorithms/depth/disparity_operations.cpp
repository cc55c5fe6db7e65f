// What follows a dense matcher. Its disparities count sixteenths of a pixel.
#include <limits>

#include <bifovea/depth.hpp>
#include <bifovea/stereo.hpp>

#include "core/operation_kit.hpp"

namespace bifovea::disparity_operations {
namespace {

using enum ElementType;
using Job = Operation::Job;

constexpr float infinity = std::numeric_limits<float>::infinity();

Parameter min_disparity() {
  constexpr int limit = BlockMatchParameters::disparity_limit;
  return Parameter::optional("min_disparity", ValueKind::integer,
                             "That of the search, which decides the invalid value. A matcher's "
                             "result in Python knows its own; any other map is taken to start at 0")
      .from(-limit, limit)
      .known_as("the minimum disparity")
      .by_keyword();
}

std::int16_t invalid_of(const Job& job) {
  return BlockMatchParameters{.min_disparity =
                                  job.get<std::optional<int>>("min_disparity").value_or(0)}
      .invalid();
}

/// Hills of up to 64 pixels, with holes.
std::vector<HostArray> holed_hills(Size size, Settings& /*settings*/) {
  return {HostArray(samples::painted(size, [](int x, int y) {
    const bool is_hole = samples::texture(x, y, 1) > 150;
    return static_cast<std::int16_t>(is_hole ? -disparity_scale
                                             : 4 * samples::smooth_noise(x, y, 48, 2));
  }))};
}

Operation::Launcher build_filler(const Device& device, const Job& job) {
  const auto filler = std::make_shared<DisparityFiller>(device, job.input().size, invalid_of(job));
  return [filler](Queue& queue, Operation::Arrays inputs, Operation::Arrays results) {
    filler->run(queue, inputs[0].image<std::int16_t>(), results[0].image<std::int16_t>());
  };
}

Operation fill_disparity() {
  return {
      .name = "fill_disparity",
      .summary = "The disparities with a value for every invalid pixel, and no other changed.",
      .details = "Occlusions are filled from the background side, and wider gaps by interpolation.",
      .inputs = {{"disparity", {i16}}},
      .parameters = {min_disparity()},
      .build = build_filler,
      .sample = {{}, "b49d9a50a4e3701e", "disparity-fill", holed_hills},
      .python_class = "DisparityFiller",
      .takes_disparity = true,
      .gives_disparity = true};
}

Operation::Launcher build_scale(const Device& device, const Job& job) {
  const Kernel kernel = kernel_for(device, "stereo/to_pixels.cl", "to_pixels", {});
  return [kernel, size = job.input().size, invalid = int{invalid_of(job)}](
             Queue& queue, Operation::Arrays inputs, Operation::Arrays results) {
    queue.launch(kernel, pixel_grid(kernel, size), inputs[0].image<std::int16_t>(), size.width,
                 invalid, infinity, results[0].image<float>());
  };
}

Operation to_pixels() {
  return {.name = "to_pixels",
          .summary = "Disparities as float32 pixels, with infinity where they are invalid.",
          .inputs = {{"disparity", {i16}}},
          .parameters = {min_disparity()},
          .results = each_element_as(f32),
          .build = build_scale,
          .sample = {.checksum = "a604b75ea630459d", .inputs = holed_hills},
          .variants = {{{"min_disparity", 3}}},
          .takes_disparity = true};
}

bool in_millimetres(const Job& job) {
  return job.get<std::string>("unit") == "mm";
}

Operation::Launcher build_converter(const Device& device, const Job& job) {
  const DepthConverter converter(device, job.get<DepthGeometry>("geometry"), invalid_of(job),
                                 job.get<float>("max_depth"));
  return in_millimetres(job) ? launcher_of<std::int16_t, std::uint16_t>(converter)
                             : launcher_of<std::int16_t, float>(converter);
}

Operation to_depth() {
  const DepthGeometry rig{.focal_x = 700, .focal_y = 700, .baseline = 0.12};
  return {
      .name = "to_depth",
      .summary = "Disparities as distances along the rectified left camera's axis.",
      .details =
          "Metres are float32, with infinity where the depth is unknown. Millimetres are uint16, "
          "with 0 there.",
      .inputs = {{"disparity", {i16}}},
      .parameters = {Parameter::required(
                         "geometry", ValueKind::geometry,
                         "The focal length, baseline and offset of the rectified pair"),
                     min_disparity(),
                     Parameter("max_depth", infinity, "A depth of more metres counts as unknown")
                         .by_keyword(),
                     Parameter("unit", "m", "Of the result").among({"m", "mm"}).by_keyword()},
      .results =
          [](const Job& job) {
            return std::vector{job.input().of(in_millimetres(job) ? u16 : f32)};
          },
      .build = build_converter,
      .sample = {{{"geometry", rig}, {"max_depth", 50}}, "858335f3ad513c5d", "depth", holed_hills},
      .variants = {{{"unit", "mm"}}},
      .python_class = "DepthConverter",
      .takes_disparity = true};
}

}  // namespace

std::vector<Operation> describe() {
  return {fill_disparity(), to_pixels(), to_depth()};
}

}  // namespace bifovea::disparity_operations
