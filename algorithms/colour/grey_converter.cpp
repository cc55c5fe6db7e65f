#include <bifovea/imaging.hpp>
#include <bifovea/internal/host_input.hpp>

#include "colour/conversion.hpp"

namespace bifovea {

GreyConverter::GreyConverter(const Device& device, Order order)
    : convert_(colour::conversion_kernel(device, ElementType::u8,
                                         order == rgb ? colour::Format::rgb : colour::Format::bgr,
                                         colour::Format::grey)) {}

void GreyConverter::run(Queue& queue, const Image<Rgb>& colour,
                        const Image<std::uint8_t>& grey) const {
  detail::require_size("the grey image", grey.size(), colour.size());
  colour::launch_conversion(queue, convert_, colour, grey);
}

HostImage<std::uint8_t> GreyConverter::run(Queue& queue, HostView<const Rgb> colour) const {
  const auto input = detail::lend(queue, colour);
  const Image<std::uint8_t> output(queue.device(), colour.size());
  run(queue, input.image(), output);
  return queue.download(output);
}

}  // namespace bifovea
