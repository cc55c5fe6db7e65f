// The host's side of kernels_cl/depth/confidence.cl.
#pragma once

#include "core/pixel_grid.hpp"
#include "core/variants/shapes.hpp"
#include "depth/guides.hpp"

namespace bifovea::depth {

class ConfidenceStage {
 public:
  ConfidenceStage(const Device& device, Size upright, Side side, std::int16_t invalid, float least)
      : program_(Program::built_in(device, "depth/confidence.cl",
                                   {{"GROUP_SIZE", tuning::plain_group_size}})),
        confidence_(device, upright),
        side_(static_cast<int>(side)),
        invalid_(invalid),
        least_(least) {}

  /// `known` and `whole` are the map before and after filling, in the matcher's layout.
  void run(Queue& queue, const Guides& guides, const Image<std::int16_t>& known,
           const Image<std::int16_t>& whole, const Image<std::int16_t>& disparity) const {
    const Size size = confidence_.size();
    const Grid grid = pixel_grid(weigh_, size);
    queue.launch(weigh_, grid, known, whole, guides.left, guides.right, whole.size(), invalid_,
                 side_, size, disparity, confidence_);
    if (least_ > 0) queue.launch(drop_, grid, confidence_, size.width, least_, invalid_, disparity);
  }

  [[nodiscard]] const Image<float>& confidence() const { return confidence_; }

 private:
  Program program_;
  Kernel weigh_ = program_.kernel("weigh_disparities").with_cost(6000);
  Kernel drop_ = program_.kernel("drop_doubtful");
  Image<float> confidence_;
  int side_, invalid_;
  float least_;
};

}  // namespace bifovea::depth
