#include <bifovea/imaging.hpp>
#include <bifovea/internal/host_input.hpp>

#include "core/pixel_grid.hpp"
#include "core/variants/shapes.hpp"

namespace bifovea {

GreyConverter::GreyConverter(const Device& device, Order order)
    : convert_(
          Program::built_in(device, "imaging/grey.cl", {{"GROUP_SIZE", tuning::plain_group_size}})
              .kernel("colour_to_grey")),
      order_(order) {}

void GreyConverter::run(Queue& queue, const Image<Rgb>& colour,
                        const Image<std::uint8_t>& grey) const {
  detail::require_size("the grey image", grey.size(), colour.size());
  queue.launch(convert_, pixel_grid(convert_, grey.size()), colour, grey.size().width,
               order_ == rgb ? 0 : 2, grey);
}

HostImage<std::uint8_t> GreyConverter::run(Queue& queue, HostView<const Rgb> colour) const {
  const auto input = detail::lend(queue, colour);
  const Image<std::uint8_t> output(queue.device(), colour.size());
  run(queue, input.image(), output);
  return queue.download(output);
}

}  // namespace bifovea
