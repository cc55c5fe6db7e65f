#include "motion/foreground_stage.hpp"
#include "motion/frames.hpp"
#include "motion/pipeline.hpp"

namespace bifovea {

struct MotionDetector::State {
  Device device;
  motion::Pipeline pipeline;
  labeling::ComponentFinder finder;
  motion::FrameLender lender;
  std::optional<motion::ForegroundStage> foreground = {};
};

MotionDetector::MotionDetector(const Device& device, FrameFormat format,
                               const MotionParameters& parameters)
    : state_(std::make_unique<State>(State{device,
                                           {device, format, parameters},
                                           {device, format.size, {.min_area = parameters.min_area}},
                                           {}})) {}

MotionDetector::MotionDetector(MotionDetector&& other) noexcept = default;
MotionDetector& MotionDetector::operator=(MotionDetector&& other) noexcept = default;
MotionDetector::~MotionDetector() = default;

std::vector<Component> MotionDetector::run(Queue& queue, const Frame& frame) {
  state_->pipeline.start(queue, frame, state_->pipeline.raw_mask, state_->finder);
  return state_->finder.fetch(queue);
}

std::vector<Component> MotionDetector::run(Queue& queue, const HostFrame& frame) {
  return run(queue, state_->lender.lend(queue, frame, state_->pipeline.format).image());
}

Observation MotionDetector::observe(Queue& queue, const Frame& frame) {
  State& state = *state_;
  std::ignore = queue.live("observe a frame");
  if (!state.foreground) state.foreground.emplace(state.device, state.pipeline.format);
  state.pipeline.find(queue, frame, state.pipeline.raw_mask, state.finder, [&] {
    state.foreground->run(queue, frame, state.finder.mask());
    state.foreground->start_download(queue);
    state.finder.prefetch(queue);
  });
  std::vector<Component> objects = state.finder.fetch(queue);
  return {std::move(objects), state.foreground->downloaded()};
}

Observation MotionDetector::observe(Queue& queue, const HostFrame& frame) {
  return observe(queue, state_->lender.lend(queue, frame, state_->pipeline.format).image());
}

const Image<std::uint8_t>& MotionDetector::raw_mask() const {
  return state_->pipeline.raw_mask;
}

void MotionDetector::draw_mask(Queue& queue, const Image<std::uint8_t>& mask) const {
  detail::require_size("the mask", mask.size(), state_->pipeline.format.size);
  state_->pipeline.clean_up.unpack(queue, state_->finder.mask(), mask);
}

BackgroundModel& MotionDetector::model() {
  return state_->pipeline.model;
}

}  // namespace bifovea
