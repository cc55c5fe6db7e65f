// How images and arrays are passed to kernels.
#include <bifovea/program.hpp>

namespace bifovea::detail {
namespace {

Argument in_channels(std::size_t bytes, std::uint32_t channel_bytes) {
  return to_arguments(static_cast<std::uint32_t>(bytes / channel_bytes))[0];
}

}  // namespace

std::array<Argument, 3> image_arguments(const Region& region, Numbers numbers,
                                        std::uint32_t channel_bytes) {
  // Every image lies within 4 GiB of the start of its allocation.
  const auto word = [](std::size_t value) { return static_cast<std::uint32_t>(value); };
  const Footprint footprint{word(region.offset), word(region.pitch), word(region.row_bytes),
                            word(region.rows),   word(region.depth), word(region.slice_pitch)};
  return {Argument{region.allocation, 0, numbers, channel_bytes, {}, footprint},
          in_channels(region.offset, channel_bytes), in_channels(region.pitch, channel_bytes)};
}

std::array<Argument, 4> to_arguments(const DeviceArray& array) {
  const ElementType element = array.pixel().element;
  // Kernels hold a float16 as its bits.
  const Numbers numbers = element == ElementType::f32 ? Numbers::floats : Numbers::integers;
  auto [memory, offset, pitch] = image_arguments(array.region(), numbers, bytes_in(element));
  memory.footprint.is_array = true;
  return {std::move(memory), offset, pitch, in_channels(array.slice_pitch(), bytes_in(element))};
}

}  // namespace bifovea::detail
