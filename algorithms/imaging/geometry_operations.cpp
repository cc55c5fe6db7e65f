// Resizing and warping.
#include <bifovea/imaging.hpp>
#include <bifovea/remap.hpp>

#include "core/operation_kit.hpp"

namespace bifovea::geometry_operations {
namespace {

using enum ElementType;
using Job = Operation::Job;

std::vector<HostArray> to_two_thirds(Size size, Settings& settings) {
  settings["size"] = Size{std::max(size.width * 2 / 3, 1), std::max(size.height * 2 / 3, 1)};
  return {samples::textured({{u8}, size})};
}

Operation resize() {
  return {.name = "resize",
          .summary = "The image at another size, as OpenCV's resize with INTER_LINEAR_EXACT.",
          .details = "It is not blurred first, so shrinking to less than half can alias.",
          .inputs = {{"image", {u8}, any_channels}},
          .parameters = {Parameter::required("size", ValueKind::size, "The new width and height")
                             .from(1, max_image_side)
                             .known_as("the new size")},
          .results =
              [](const Job& job) {
                return std::vector{
                    ArrayShape{job.input().pixel, job.get<Size>("size"), job.input().depth}};
              },
          .reach = Operation::Reach::one_channel,
          .build =
              [](const Device& device, const Job& job) {
                return launcher_of<std::uint8_t, std::uint8_t>(
                    Resizer(device, job.input().size, job.get<Size>("size")));
              },
          .sample = {.checksum = "f30203e3924f7e91", .inputs = to_two_thirds},
          .variants = {{{"size", Size{50, 41}}}},
          .python_class = "Resizer"};
}

Frame frame_of(const DeviceArray& array) {
  const bool is_grey = array.pixel().channels == 1;
  if (array.pixel().element == u8)
    return is_grey ? Frame(array.image<std::uint8_t>()) : array.image<Rgb>();
  return is_grey ? Frame(array.image<std::uint16_t>()) : array.image<Rgb16>();
}

Operation::Launcher build_remap(const Device& device, const Job& job) {
  const auto [pixel, size, depth] = job.input();
  const Remapper remapper(
      device, {size, pixel.channels, 8 * bytes_in(pixel.element)},
      job.get<std::string>("precision") == "fine" ? Remapper::fine : Remapper::thirty_seconds);
  return [remapper](Queue& queue, Operation::Arrays inputs, Operation::Arrays results) {
    remapper.run(queue, frame_of(inputs[0]), inputs[1].image<MapPoint>(), frame_of(results[0]));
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
          .summary = "The image warped through a map, as OpenCV's remap with INTER_LINEAR.",
          .details =
              "The map holds the x and y that each new pixel shows, and gives the result its size. "
              "Beyond the image is 0. OpenCV 4 rounds a map to thirty-seconds of a pixel, and so "
              "does OpenCV 5 with fixed-point maps; with maps of floats, OpenCV 5 agrees with the "
              "fine precision.",
          .inputs = {{"image", {u8, u16}, {1, 3}}, {"map", {f32}, {2}}},
          .parameters = {Parameter("precision", "thirty_seconds",
                                   "How finely the map's fractions count")
                             .among({"thirty_seconds", "fine"})
                             .by_keyword()},
          .results =
              [](const Job& job) {
                return std::vector{
                    ArrayShape{job.input().pixel, job.inputs[1].size, job.input().depth}};
              },
          .build = build_remap,
          .sample = {.checksum = "4129d808875f6959", .inputs = through_a_lens},
          .variants = {{{"precision", "fine"}}},
          .python_class = "Remapper"};
}

}  // namespace

std::vector<Operation> describe() {
  return {resize(), remap()};
}

}  // namespace bifovea::geometry_operations
