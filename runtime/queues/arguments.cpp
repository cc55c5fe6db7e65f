// How images and arrays are passed to kernels.
#include <bifovea/program.hpp>

namespace bifovea::detail {

void pass_region(const Region& region, Numbers numbers, std::uint32_t channel_bytes, bool is_array,
                 Argument* to) {
  // Every image lies within 4 GiB of the start of its allocation.
  const auto word = [](std::size_t value) { return static_cast<std::uint32_t>(value); };
  to->allocation = region.allocation;
  to->numbers = numbers;
  to->channel_bytes = channel_bytes;
  to->footprint = {word(region.offset),
                   word(region.pitch),
                   word(region.row_bytes),
                   word(region.rows),
                   word(region.depth),
                   word(region.slice_pitch),
                   is_array};
  pass(to->footprint.offset / channel_bytes, to + 1);
  pass(to->footprint.pitch / channel_bytes, to + 2);
  if (is_array) pass(to->footprint.slice_pitch / channel_bytes, to + 3);
}

void pass(const DeviceArray& array, Argument* to) {
  const ElementType element = array.pixel().element;
  // Kernels hold a float16 as its bits.
  const Numbers numbers = element == ElementType::f32 ? Numbers::floats : Numbers::integers;
  pass_region(array.region(), numbers, bytes_in(element), true, to);
}

}  // namespace bifovea::detail
