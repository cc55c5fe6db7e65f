#include <bifovea/depth.hpp>
#include <bifovea/stereo.hpp>
#include <cmath>

#include <bifovea/internal/depth_scale.hpp>
#include <bifovea/internal/host_input.hpp>

#include "core/pixel_grid.hpp"
#include "core/variants/shapes.hpp"

namespace bifovea {

double depth::checked_scale(const DepthGeometry& geometry) {
  // These limits, and an offset in whole steps, keep every float of the kernel a normal number.
  constexpr double largest = 1e15;
  const double scale = geometry.focal() * geometry.baseline * disparity_scale;
  if (!(geometry.baseline > 0 && scale > 1 / largest && scale < largest &&
        std::abs(geometry.offset) < largest)) {
    throw ParameterError(detail::concat("no depth follows from a focal length of ",
                                        geometry.focal(), ", a baseline of ", geometry.baseline,
                                        " and an offset of ", geometry.offset));
  }
  return scale;
}

DepthConverter::Rule DepthConverter::rule_for(const DepthGeometry& geometry, std::int16_t invalid,
                                              float max_depth) {
  constexpr double steps = 4096;
  const double scale = depth::checked_scale(geometry);
  if (!(max_depth > 0)) throw ParameterError("the greatest depth must be more than 0");
  const double offset = std::round(geometry.offset * disparity_scale * steps) / steps;
  return {static_cast<float>(scale), static_cast<float>(offset), max_depth, invalid};
}

DepthConverter::DepthConverter(const Device& device, const DepthGeometry& geometry,
                               std::int16_t invalid, float max_depth)
    : DepthConverter(
          Program::built_in(device, "depth/depth.cl", {{"GROUP_SIZE", tuning::plain_group_size}}),
          rule_for(geometry, invalid, max_depth)) {}

DepthConverter::DepthConverter(const Program& program, Rule rule)
    : to_metres_(program.kernel("depth_in_metres")),
      to_millimetres_(program.kernel("depth_in_millimetres")),
      rule_(rule) {}

void DepthConverter::run(Queue& queue, const Image<std::int16_t>& disparity,
                         const Image<float>& metres) const {
  const Size size = disparity.size();
  detail::require_size("the depth image", metres.size(), size);
  queue.launch(to_metres_, pixel_grid(to_metres_, size), disparity, rule_, size.width, metres);
}

void DepthConverter::run(Queue& queue, const Image<std::int16_t>& disparity,
                         const Image<std::uint16_t>& millimetres) const {
  const Size size = disparity.size();
  detail::require_size("the depth image", millimetres.size(), size);
  queue.launch(to_millimetres_, pixel_grid(to_millimetres_, size), disparity, rule_, size.width,
               millimetres);
}

HostImage<float> DepthConverter::run(Queue& queue, HostView<const std::int16_t> disparity) const {
  const auto input = detail::lend(queue, disparity);
  const Image<float> output(queue.device(), disparity.size());
  run(queue, input.image(), output);
  return queue.download(output);
}

}  // namespace bifovea
