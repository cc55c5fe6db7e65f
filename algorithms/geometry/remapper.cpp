#include <bifovea/internal/host_input.hpp>
#include <bifovea/remap.hpp>

#include "core/border.hpp"
#include "geometry/sampling.hpp"
#include "motion/frames.hpp"

namespace bifovea {
namespace {

Kernel checked_remap_kernel(const Device& device, FrameFormat input,
                            Remapper::Precision precision) {
  input.validate();
  detail::require_range("the precision of a map", precision, Remapper::thirty_seconds,
                        Remapper::fine);
  return geometry::sampling_kernel(device, "remap", shape_of(input).pixel, 2, precision);
}

}  // namespace

Remapper::Remapper(const Device& device, FrameFormat input, Precision precision)
    : format_(input), remap_(checked_remap_kernel(device, input, precision)) {}

void Remapper::run(Queue& queue, const Frame& input, const Image<MapPoint>& map,
                   const Frame& output) const {
  motion::require_format("the input", input, format_);
  motion::require_format("the output", output, {map.size(), format_.channels, format_.bits});
  const auto launch = [&]<class Pixel>(const Image<Pixel>& from) {
    const auto& to = std::get<Image<Pixel>>(output);
    if (detail::overlap(from.region(), to.region())) {
      throw ParameterError("the input and the output of a remapping overlap");
    }
    const DeviceArray result(to);
    const geometry::SampledTiles tiles(queue.device(), result.shape());
    queue.launch(remap_, tiles.grid, DeviceArray(from), from.size(), Border{Border::constant},
                 DeviceArray(map), map.size(), tiles.width, result);
  };
  std::visit(launch, input);
}

void Remapper::run_from_host(Queue& queue, const HostFrame& input, HostView<const MapPoint> map,
                             const Frame& output) const {
  const auto both =
      detail::lend_together(queue, motion::host_region(input), detail::host_region(map));
  const auto warp = [&]<class Pixel>(HostView<const Pixel> pixels) {
    std::optional<Image<Pixel>> spare_pixels;
    std::optional<Image<MapPoint>> spare_map;
    const auto lent_pixels = detail::lend(queue, pixels, spare_pixels, both[0]);
    const auto lent_map = detail::lend(queue, map, spare_map, both[1]);
    run(queue, lent_pixels.image(), lent_map.image(), output);
  };
  std::visit(warp, input);
}

}  // namespace bifovea
