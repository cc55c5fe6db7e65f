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

}  // namespace bifovea
