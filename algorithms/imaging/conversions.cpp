#include <bifovea/internal/conversions.hpp>

#include <limits>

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

DisparityScale::DisparityScale(const Device& device, std::int16_t invalid)
    : scale_(Program::built_in(device, "stereo/to_pixels.cl",
                               {{"GROUP_SIZE", tuning::plain_group_size}})
                 .kernel("to_pixels")),
      invalid_(invalid) {}

void DisparityScale::run(Queue& queue, const Image<std::int16_t>& disparity,
                         const Image<float>& pixels) const {
  detail::require_size("the image of pixels", pixels.size(), disparity.size());
  queue.launch(scale_, pixel_grid(scale_, pixels.size()), disparity, pixels.size().width, invalid_,
               std::numeric_limits<float>::infinity(), pixels);
}

}  // namespace bifovea::imaging
