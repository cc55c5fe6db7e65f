#include <bifovea/internal/red_blue_swap.hpp>

#include "core/pixel_grid.hpp"
#include "imaging/frame_pixels.hpp"

namespace bifovea::imaging {

RedBlueSwap::RedBlueSwap(const Device& device, FrameFormat format)
    : format_(format),
      swap_(Program::built_in(device, "imaging/swap_red_blue.cl", pixel_defines(format))
                .kernel("swap_red_blue")) {}

void RedBlueSwap::run(Queue& queue, const detail::Region& input,
                      const detail::Region& output) const {
  const auto launch = [&]<class Pixel>(const Image<Pixel>& from) {
    const Image<Pixel> to(output);
    detail::require_size("the input", from.size(), format_.size);
    detail::require_size("the output", to.size(), format_.size);
    queue.launch(swap_, pixel_grid(swap_, format_.size), from, format_.size.width, to);
  };
  format_.bits == 8 ? launch(Image<Rgb>(input)) : launch(Image<Rgb16>(input));
}

const detail::Region& RedBlueSwap::run(Queue& queue, const detail::Region& input) {
  if (!own_) own_ = make_frame<Image>(queue.device(), format_);
  const detail::Region& output =
      std::visit([](const auto& image) -> const detail::Region& { return image.region(); }, *own_);
  run(queue, input, output);
  return output;
}

}  // namespace bifovea::imaging
