#include "depth/guides.hpp"

#include "core/pixel_grid.hpp"
#include "imaging/frame_pixels.hpp"

namespace bifovea::depth {
namespace {

Kernel guide_kernel(const Device& device, FrameFormat format) {
  return Program::built_in(device, "depth/guide.cl", imaging::pixel_defines(format))
      .kernel("make_guide");
}

}  // namespace

Guides::Guides(const Device& device, FrameFormat left_format, FrameFormat right_format, Side side)
    : colours(device, matched_size(left_format.size, side)),
      left(device, colours.size()),
      right(device, colours.size()),
      kernels_{guide_kernel(device, left_format), guide_kernel(device, right_format)},
      bits_{left_format.bits, right_format.bits},
      side_(side) {}

void Guides::run(Queue& queue, const Frame& left_frame, const Frame& right_frame) const {
  for (const int view : {0, 1}) {
    const auto launch = [&](const auto& frame) {
      queue.launch(kernels_[view], pixel_grid(kernels_[view], colours.size()), frame, bits_[view],
                   static_cast<int>(side_), colours.size(), 1 - view, colours,
                   view == 0 ? left : right);
    };
    std::visit(launch, view == 0 ? left_frame : right_frame);
  }
}

}  // namespace bifovea::depth
