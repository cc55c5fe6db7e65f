#include <bifovea/internal/queue_turns.hpp>
#include <bifovea/stereo_pipeline.hpp>

#include "depth/confidence_stage.hpp"
#include "depth/frame_matcher.hpp"
#include "depth/guided_filler.hpp"
#include "depth/rig_stage.hpp"
#include "motion/frames.hpp"

namespace bifovea {

struct StereoPipeline::State {
  /// From rectified frames.
  void match(Queue& queue, const Frame& left_view, const Frame& right_view,
             const Image<std::int16_t>& disparity) {
    const Image<std::int16_t>& whole = rig ? rig->matched() : disparity;
    const Image<std::int16_t>& known = filler ? filler->known() : whole;
    matcher->run(queue, left_view, right_view, known);
    if (rig) rig->drop_unseen(queue, known);
    if (guides) guides->run(queue, left_view, right_view);
    if (guides && filler) {
      const bool has_second = matcher->run_boldly(queue, *guides, filler->second());
      if (has_second && rig) rig->drop_unseen(queue, filler->second());
      filler->run(queue, *guides, has_second, whole);
    }
    if (rig) rig->turn_upright(queue, disparity);
    if (guides && confidence) confidence->run(queue, *guides, known, whole, disparity);
  }

  FrameFormat left;
  FrameFormat right;
  std::unique_ptr<depth::FrameMatcher> matcher;
  std::optional<depth::RigStage> rig = {};
  std::optional<depth::Guides> guides = {};
  std::optional<depth::GuidedFiller> filler = {};
  std::optional<depth::ConfidenceStage> confidence = {};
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
  if (!(parameters.min_confidence >= 0 && parameters.min_confidence <= 1))
    throw ParameterError(detail::concat("the least confidence must be from 0 to 1, not ",
                                        parameters.min_confidence));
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
  const bool weighs = parameters.confidence || parameters.min_confidence > 0;
  if (parameters.fill || weighs) state_->guides.emplace(device, left, right, side);
  if (parameters.fill) state_->filler.emplace(device, matched_size(left.size, side), invalid());
  if (weighs)
    state_->confidence.emplace(device, left.size, side, invalid(), parameters.min_confidence);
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
  if (!state.rig) return state.match(queue, left, right, disparity);
  state.match(queue, state.rig->left.run(queue, left), state.rig->right.run(queue, right),
              disparity);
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

const Image<float>* StereoPipeline::confidence() const {
  return state_->confidence ? &state_->confidence->confidence() : nullptr;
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
