// Warping by a matrix, and through a map.
#include <bifovea/internal/geometry_plans.hpp>
#include <bifovea/remap.hpp>

#include "core/border.hpp"
#include "core/operation_kit.hpp"
#include "geometry/sampling.hpp"

namespace bifovea::warp_operations {
namespace {

using enum ElementType;
using Job = Operation::Job;

Operation::Input any_picture() {
  return {"image", {u8, u16, i16, f16, f32}, any_channels};
}

Parameter interpolation() {
  return Parameter("interpolation", "linear", "How a new pixel is made")
      .among({"nearest", "linear", "cubic"});
}

int taps_of(const Job& job) {
  const auto name = job.get<std::string>("interpolation");
  return name == "nearest" ? 1 : name == "linear" ? 2 : 4;
}

/// The kernel's Matrix.
struct KernelMatrix {
  geometry::WarpMatrix entries;
  int is_perspective;
};

KernelMatrix matrix_of(const Job& job) {
  const auto entries =
      geometry::warp_matrix(job.get<NumberRows>("matrix"), job.get<bool>("inverse"));
  return {entries, entries[6] != 0 || entries[7] != 0 ? 1 : 0};
}

std::vector<ArrayShape> warped_shape(const Job& job) {
  matrix_of(job);
  border_of(job);
  return {{job.input().pixel, job.get<std::optional<Size>>("size").value_or(job.input().size),
           job.input().depth}};
}

Operation::Launcher build_warp(const Device& device, const Job& job) {
  const ArrayShape image = job.input(), result = warped_shape(job)[0];
  // With 11 bits, the blend of four bytes fits an int, and is off by an eighth of a level at most.
  const int bits = image.pixel.element == u8 ? 11 : 23;
  const geometry::SampledTiles tiles(device, result);
  return [=, kernel = geometry::sampling_kernel(device, "warp", image.pixel, taps_of(job), bits),
          matrix = matrix_of(job), border = border_of(job)](Queue& queue, Operation::Arrays inputs,
                                                            Operation::Arrays results) {
    queue.launch(kernel, tiles.grid, inputs[0], image.size, border, matrix, result.size,
                 tiles.width, results[0]);
  };
}

Operation warp() {
  const NumberRows tilted{{0.95, 0.3, -1.25}, {-0.29, 0.96, 2.5}, {0.0002, -0.0001, 1}};
  const NumberRows affine{{0.4, -0.1, 3}, {0.2, 0.45, 0.25}};
  return {
      .name = "warp",
      .summary = "The image moved by a matrix, as OpenCV's warpAffine and warpPerspective.",
      .details =
          "The matrix takes a pixel's (x, y, 1) to its place in the result. Nothing is blurred "
          "first, so shrinking to less than half can alias. A NaN or an infinity reaches only the "
          "results that give it weight.",
      .inputs = {any_picture()},
      .parameters = with_border(
          {Parameter::required("matrix", ValueKind::matrix,
                               "2x3 for an affine warp, or 3x3 for one in perspective"),
           Parameter::optional("size", ValueKind::size,
                               "The result's width and height; by default, the image's")
               .from(1, max_image_side)
               .known_as("the new size"),
           interpolation(),
           Parameter("inverse", false, "Whether the matrix goes from the result to the image")
               .by_keyword()},
          "constant"),
      .results = warped_shape,
      .reach = Operation::Reach::a_batch,
      .build = build_warp,
      .sample = {{{"matrix", tilted}}, "bf5bf6bdaa0c3c19"},
      .cases = {{{u8, 3}, {{"border_value", 99}, {"size", Size{150, 20}}}},
                {{u8, 3}, {{"matrix", affine}, {"border", "mirror"}}},
                {{f32, 4}, {{"matrix", affine}, {"inverse", true}, {"border", "wrap"}}},
                {{f32, 4}, {{"border_value", 0.1}, {"size", Size{300, 9}}}},
                {{i16, 1}, {{"interpolation", "nearest"}, {"border", "reflect"}}},
                {{u16, 3}, {{"interpolation", "cubic"}, {"border", "repeat"}}}}};
}

std::vector<ArrayShape> remapped_shape(const Job& job) {
  border_of(job);
  return {{job.input().pixel, job.inputs[1].size, job.input().depth}};
}

Operation::Launcher build_remap(const Device& device, const Job& job) {
  const ArrayShape image = job.input(), result = remapped_shape(job)[0];
  const int bits =
      job.get<std::string>("precision") == "fine" ? Remapper::fine : Remapper::thirty_seconds;
  const geometry::SampledTiles tiles(device, result);
  return
      [=, kernel = geometry::sampling_kernel(device, "remap", image.pixel, taps_of(job), bits),
       border = border_of(job)](Queue& queue, Operation::Arrays inputs, Operation::Arrays results) {
        queue.launch(kernel, tiles.grid, inputs[0], image.size, border, inputs[1], result.size,
                     tiles.width, results[0]);
      };
}

/// The map is a barrel, in whole 64ths of a pixel, which floats hold exactly.
std::vector<HostArray> through_a_lens(Size size, Settings& /*settings*/) {
  const auto point = [=](int x, int y) {
    const std::int64_t across = x - size.width / 2;
    const std::int64_t down = y - size.height / 2;
    const auto bent = [&](int place, std::int64_t offset) {
      const std::int64_t shift =
          16 * offset * (across * across + down * down) / size.width / size.width;
      return static_cast<float>(64 * place + shift) / 64;
    };
    return MapPoint{bent(x, across), bent(y, down)};
  };
  return {samples::textured({{u8}, size}), HostArray(samples::painted(size, point))};
}

Operation remap() {
  return {.name = "remap",
          .summary = "The image warped through a map, as OpenCV's remap.",
          .details =
              "The map holds the x and y that each new pixel shows, and gives the result its size. "
              "A point that is not finite lies far outside. OpenCV 4 rounds a map to "
              "thirty-seconds of a pixel, and so does OpenCV 5 with fixed-point maps; with maps of "
              "floats, OpenCV 5 agrees with the fine precision.",
          .inputs = {any_picture(), {"map", {f32}, {2}}},
          .parameters = with_border(
              {Parameter("precision", "thirty_seconds", "How finely the map's fractions count")
                   .among({"thirty_seconds", "fine"})
                   .by_keyword(),
               interpolation().by_keyword()},
              "constant"),
          .results = remapped_shape,
          .reach = Operation::Reach::a_batch,
          .build = build_remap,
          .sample = {.checksum = "4129d808875f6959", .inputs = through_a_lens},
          .cases = {{{u8, 3}, {{"border", "repeat"}}}, {{u16, 3}, {{"precision", "fine"}}}},
          .python_class = "Remapper"};
}

}  // namespace

std::vector<Operation> describe() {
  return {warp(), remap()};
}

}  // namespace bifovea::warp_operations
