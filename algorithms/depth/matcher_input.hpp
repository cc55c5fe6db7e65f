#pragma once

#include <bifovea/calibration.hpp>

#include "core/pixel_grid.hpp"
#include "imaging/frame_pixels.hpp"

namespace bifovea::depth {

/// Turns frames into what a matcher takes: grey that fills a Grey's range, with the second camera
/// on the right.
template <class Grey>
class MatcherInput {
 public:
  MatcherInput(const Device& device, FrameFormat format, Side side)
      : bits_(format.bits), side_(side) {
    if (format.channels == 1 && format.bits == grey_bits && side == Side::right) return;
    Defines defines = imaging::pixel_defines(format);
    defines["GREY_BITS"] = grey_bits;
    conversion_.emplace(Conversion{
        Program::built_in(device, "depth/matcher_input.cl", defines).kernel("matcher_input"),
        {device, matched_size(format.size, side)}});
  }

  /// The frame itself, if that will do.
  const Image<Grey>& run(Queue& queue, const Frame& frame) const {
    if (!conversion_) return std::get<Image<Grey>>(frame);
    const Kernel& kernel = conversion_->kernel;
    const Image<Grey>& grey = conversion_->grey;
    const auto launch = [&](const auto& image) {
      queue.launch(kernel, pixel_grid(kernel, grey.size()), image, bits_, static_cast<int>(side_),
                   grey.size(), grey);
    };
    std::visit(launch, frame);
    return grey;
  }

 private:
  static constexpr int grey_bits = 8 * sizeof(Grey);

  struct Conversion {
    Kernel kernel;
    Image<Grey> grey;
  };

  int bits_;
  Side side_;
  std::optional<Conversion> conversion_;
};

}  // namespace bifovea::depth
