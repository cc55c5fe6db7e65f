#include <algorithm>

#include "core/operation_kit.hpp"
#include "geometry/resampler.hpp"
#include "geometry/strips.hpp"

namespace bifovea::resize_operations {
namespace {

using enum ElementType;
using Job = Operation::Job;

/// Pillow and OpenCV add up the steps, and that decides which way a tie falls.
std::vector<int> nearest_pixels(int from, int to) {
  const double step = static_cast<double>(from) / to;
  std::vector<int> places(to);
  double centre = step / 2;
  for (int& place : places) {
    place = std::min(static_cast<int>(centre), from - 1);
    centre += step;
  }
  return places;
}

std::vector<ArrayShape> resized_shape(const Job& job) {
  if (job.get<bool>("antialias") && job.get<std::string>("interpolation") == "nearest") {
    throw ParameterError(
        "antialias needs an interpolation that blends pixels, such as \"linear\", not \"nearest\"");
  }
  return {{job.input().pixel, job.get<Size>("size"), job.input().depth}};
}

Operation::Launcher build(const Device& device, const Job& job) {
  const ArrayShape& image = job.input();
  const auto size = job.get<Size>("size");
  const auto interpolation = job.get<std::string>("interpolation");
  const auto antialias = job.get<bool>("antialias");
  if (interpolation == "nearest") {
    return geometry::build_pick(device, image, nearest_pixels(image.size.width, size.width),
                                nearest_pixels(image.size.height, size.height));
  }
  if (interpolation == "linear" && !antialias)
    return geometry::build_linear_resize(device, image, size);
  return geometry::build_resampler(
      device, image, geometry::plan_resampling(image, size, interpolation, antialias));
}

std::vector<HostArray> to_two_thirds(Size size, Settings& settings) {
  settings["size"] = Size{std::max(size.width * 2 / 3, 1), std::max(size.height * 2 / 3, 1)};
  return {samples::textured({{u8}, size})};
}

std::vector<Operation::Case> cases() {
  const Size larger{50, 41};
  const auto by = [](const char* interpolation, Settings more = {}) {
    more["interpolation"] = interpolation;
    return more;
  };
  return {{{u8, 3}, {{"size", larger}}},
          {{i16, 2}, {{"size", larger}}},
          {{f32, 4}},
          {{u16, 3}, by("nearest", {{"size", larger}})},
          {{u8, 3}, by("area")},
          {{u8, 3}, by("area", {{"size", Size{9, 3}}}), {18, 6}},
          {{u8, 4}, by("cubic", {{"size", larger}})},
          {{u8, 1}, by("lanczos")},
          {{u8, 3}, by("cubic", {{"antialias", true}})},
          {{u8, 3}, by("lanczos", {{"antialias", true}, {"size", 3}}), {1, 70}},
          {{u16, 1}, by("lanczos", {{"antialias", true}})},
          {{f32, 3}, by("area", {{"size", Size{9, 3}}}), {18, 6}}};
}

}  // namespace

std::vector<Operation> describe() {
  return {
      {.name = "resize",
       .summary = "The image at another size, as OpenCV's resize or, with antialias, as Pillow's.",
       .details =
           "\"nearest\" is INTER_NEAREST_EXACT, \"linear\" is INTER_LINEAR_EXACT, and \"lanczos\" "
           "is INTER_LANCZOS4. To shrink to less than half without aliasing, use \"area\" or "
           "`antialias`. With `antialias` the filters are Pillow's BILINEAR, BOX, BICUBIC and "
           "LANCZOS. Alpha is a channel like the others. A NaN or an infinity reaches only the "
           "results that give it weight.",
       .inputs = {{"image", {u8, u16, i16, f16, f32}, any_channels}},
       .parameters = {Parameter::required("size", ValueKind::size, "The new width and height")
                          .from(1, max_image_side)
                          .known_as("the new size"),
                      Parameter("interpolation", "linear", "How a new pixel is made")
                          .among({"nearest", "linear", "area", "cubic", "lanczos"}),
                      Parameter("antialias", false,
                                "Whether the filter widens as the image shrinks")},
       .results = resized_shape,
       .reach = Operation::Reach::a_batch,
       .build = build,
       .sample = {.checksum = "f30203e3924f7e91", .inputs = to_two_thirds},
       .cases = cases(),
       .python_class = "Resizer"}};
}

}  // namespace bifovea::resize_operations
