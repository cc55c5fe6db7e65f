#include "core/operation_kit.hpp"
#include "core/variants/filters.hpp"
#include "filters/source.hpp"

namespace bifovea::median_operations {
namespace {

using enum ElementType;

constexpr int widest_network = 5;

struct Launch {
  Kernel kernel;
  Grid grid;
};

Launch by_network(const Device& device, const ArrayShape& shape, int side) {
  const tuning::NetworkShape tile = tuning::median_network_shape(device, shape.pixel.element);
  const int halo = side - 1;
  const int band_rows = tile.tile_rows - (widest_network - 1);
  return {
      kernel_for(device, "filters/median_network.cl", "median_network",
                 {{"GROUP_SIZE", tile.group_size},
                  {"LANES", tile.lanes},
                  {"TILE_ROWS", tile.tile_rows},
                  {"ELEMENT_BYTES", bytes_in(shape.pixel.element)},
                  {"SIDE", side}})
          .with_cost(200 * tile.tile_rows),
      {detail::divide_up(filters::row_length(shape), tile.group_size - halo * shape.pixel.channels),
       detail::divide_up(shape.size.height, tile.lanes * band_rows), shape.depth}};
}

Launch by_bits(const Device& device, const ArrayShape& shape, int side) {
  constexpr int tile_rows = 32;
  const int group_size = tuning::median_bits_group_size(shape.pixel.element);
  const int halo = side - 1;
  const int bits = 8 * bytes_in(shape.pixel.element);
  return {kernel_for(device, "filters/median_bits.cl", "median_bits",
                     {{"GROUP_SIZE", group_size},
                      {"ELEMENT_BYTES", bytes_in(shape.pixel.element)},
                      {"SIDE", side}})
              .with_cost(2000 + 8 * side * bits * (tile_rows - halo)),
          {detail::divide_up(shape.size.width, group_size - halo) * shape.pixel.channels,
           detail::divide_up(shape.size.height, tile_rows - halo), shape.depth}};
}

Operation::Launcher build(const Device& device, const Operation::Job& job) {
  const ArrayShape shape = job.input();
  const int side = job.get<int>("side");
  return [launch = (side <= widest_network ? by_network : by_bits)(device, shape, side),
          source = filters::Source(shape, border_of(job)),
          flip = filters::key_flip(shape.pixel.element)](Queue& queue, Operation::Arrays inputs,
                                                         Operation::Arrays results) {
    queue.launch(launch.kernel, launch.grid, filters::as_bytes(inputs[0]), source, flip,
                 filters::as_bytes(results[0]));
  };
}

}  // namespace

std::vector<Operation> describe() {
  return {{.name = "median",
           .summary = "The median of the square round each pixel, as OpenCV's medianBlur.",
           .details = "Each channel has its own median. NaN counts as the greatest value.",
           .inputs = {{"image", {u8, u16, i16, f32, boolean}, any_channels}},
           .parameters = with_border({Parameter("side", 3, "The side of the square")
                                          .from(3, 31)
                                          .odd()
                                          .known_as("the side of a median")},
                                     "repeat"),
           .results = filters::like_input,
           .reach = Operation::Reach::a_batch,
           .build = build,
           .sample = {.checksum = "c0f4dd8cfe822459"},
           .cases = {{{boolean, 2}},
                     {{f32, 1}, {{"border", "wrap"}}},
                     {{u8, 3}, {{"side", 5}}},
                     {{i16, 4}, {{"side", 5}, {"border", "constant"}, {"border_value", -5}}},
                     {{u16, 3}, {{"side", 7}, {"border", "mirror"}}},
                     {{u8, 2}, {{"side", 15}}},
                     {{f32, 1}, {{"side", 31}}}},
           .python_class = "MedianFilter"}};
}

}  // namespace bifovea::median_operations
