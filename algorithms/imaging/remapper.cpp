#include <bifovea/internal/host_input.hpp>
#include <bifovea/remap.hpp>

#include "core/pixel_grid.hpp"
#include "imaging/frame_pixels.hpp"
#include "motion/frames.hpp"

namespace bifovea {

Remapper::Remapper(const Device& device, FrameFormat input, Precision precision)
    : format_(input),
      precision_(precision),
      remap_(Program::built_in(device, "imaging/remap.cl", imaging::pixel_defines(input))
                 .kernel("remap_bilinear")) {
  detail::require_range("the precision of a map", precision, thirty_seconds, fine);
}

void Remapper::run(Queue& queue, const Frame& input, const Image<MapPoint>& map,
                   const Frame& output) const {
  motion::require_format("the input", input, format_);
  motion::require_format("the output", output, {map.size(), format_.channels, format_.bits});
  const auto launch = [&]<class Pixel>(const Image<Pixel>& from) {
    const auto& to = std::get<Image<Pixel>>(output);
    if (detail::overlap(from.region(), to.region())) {
      throw ParameterError("the input and the output of a remapping overlap");
    }
    queue.launch(remap_, pixel_grid(remap_, map.size()), from, from.size(), map,
                 static_cast<int>(precision_), 1.0F / static_cast<float>(1 << precision_),
                 map.size().width, to);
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
