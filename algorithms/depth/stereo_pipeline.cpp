#include <bifovea/internal/queue_turns.hpp>
#include <bifovea/stereo_pipeline.hpp>

#include "depth/frame_matcher.hpp"
#include "depth/rig_stage.hpp"
#include "motion/frames.hpp"

namespace bifovea {

struct StereoPipeline::State {
  FrameFormat left;
  FrameFormat right;
  std::unique_ptr<depth::FrameMatcher> matcher;
  std::optional<depth::RigStage> rig = {};
  bool remaps = false;
  motion::FrameLender left_lender = {};
  motion::FrameLender right_lender = {};
  detail::QueueTurns turns = {};
};

StereoPipeline::StereoPipeline(const Device& device, FrameFormat left, FrameFormat right,
                               const StereoPipelineParameters& parameters) {
  left.validate();
  right.validate();
  detail::require_size("the right frame", right.size, left.size);
  const std::optional<StereoRig>& rig = parameters.rig;
  if (rig) {
    rig->validate();
    detail::require_size("the left frame", left.size, rig->size);
  }
  const Side side = rig ? rig->geometry().side : Side::right;
  state_ = std::make_unique<State>(
      State{left, right, depth::make_frame_matcher(device, left, right, side, parameters)});
  state_->remaps = rig && rig->needs_remapping();
  if (rig && (state_->remaps || side != Side::right)) {
    state_->rig.emplace(device, left, right, *rig, state_->matcher->radius(), invalid());
  }
}

StereoPipeline::StereoPipeline(StereoPipeline&& other) noexcept = default;
StereoPipeline& StereoPipeline::operator=(StereoPipeline&& other) noexcept = default;
StereoPipeline::~StereoPipeline() = default;

void StereoPipeline::run(Queue& queue, const Frame& left, const Frame& right,
                         const Image<std::int16_t>& disparity) {
  State& state = *state_;
  motion::require_format("the left frame", left, state.left);
  motion::require_format("the right frame", right, state.right);
  detail::require_size("the disparity image", disparity.size(), state.left.size);
  const auto turn = state.turns.take(queue);
  if (!state.rig) return state.matcher->run(queue, left, right, disparity, [] {});
  const depth::RigStage& rig = *state.rig;
  state.matcher->run(queue, rig.left.run(queue, left), rig.right.run(queue, right), rig.matched(),
                     [&] { rig.drop_unseen(queue); });
  rig.turn_upright(queue, disparity);
}

void StereoPipeline::run(Queue& queue, const HostFrame& left, const HostFrame& right,
                         const Image<std::int16_t>& disparity) {
  State& state = *state_;
  const auto both =
      detail::lend_together(queue, motion::host_region(left), motion::host_region(right));
  run(queue, state.left_lender.lend(queue, left, state.left, both[0]).image(),
      state.right_lender.lend(queue, right, state.right, both[1]).image(), disparity);
}

std::int16_t StereoPipeline::invalid() const {
  return state_->matcher->invalid();
}

const Frame* StereoPipeline::rectified_left() const {
  const auto& rig = state_->rig;
  return rig && state_->remaps ? &rig->left.rectified() : nullptr;
}

const Frame* StereoPipeline::rectified_right() const {
  const auto& rig = state_->rig;
  return rig && state_->remaps ? &rig->right.rectified() : nullptr;
}

}  // namespace bifovea
