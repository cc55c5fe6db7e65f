#include "depth/rig_stage.hpp"

#include "core/pixel_grid.hpp"
#include "core/variants/shapes.hpp"
#include "depth/coverage.hpp"

namespace bifovea::depth {

ViewRectifier::ViewRectifier(const Device& device, FrameFormat format,
                             const RectifiedCamera& camera, Side side, int radius)
    : remapper_(device, format),
      map_(device, format.size),
      rectified_(make_frame<Image>(device, format)),
      coverage_(device, matched_size(format.size, side)) {
  const HostImage<MapPoint> map = rectification_map(camera, format.size);
  Queue queue(device);
  queue.upload(map, map_);
  queue.upload(coverage_of(map, side, radius), coverage_);
}

const Frame& ViewRectifier::run(Queue& queue, const Frame& raw) const {
  remapper_.run(queue, raw, map_, rectified_);
  return rectified_;
}

RigStage::RigStage(const Device& device, FrameFormat left_format, FrameFormat right_format,
                   const StereoRig& rig, int radius, std::int16_t invalid)
    : left(device, left_format, rig.left, rig.geometry().side, radius),
      right(device, right_format, rig.right, rig.geometry().side, radius),
      side_(rig.geometry().side),
      invalid_(invalid),
      program_(Program::built_in(device, "depth/coverage.cl",
                                 {{"GROUP_SIZE", tuning::plain_group_size}})),
      drop_unseen_(program_.kernel("drop_unseen")),
      turn_upright_(program_.kernel("turn_upright")),
      matched_(device, matched_size(rig.size, side_)) {}

void RigStage::drop_unseen(Queue& queue, const Image<std::int16_t>& disparity) const {
  queue.launch(drop_unseen_, pixel_grid(drop_unseen_, matched_.size()), left.coverage(),
               right.coverage(), matched_.size().width, invalid_, disparity);
}

void RigStage::turn_upright(Queue& queue, const Image<std::int16_t>& disparity) const {
  queue.launch(turn_upright_, pixel_grid(turn_upright_, disparity.size()), matched_,
               left.coverage(), static_cast<int>(side_), disparity.size(), invalid_, disparity);
}

}  // namespace bifovea::depth
