#include "motion/frames.hpp"
#include "motion/pipeline.hpp"

namespace bifovea {

struct MotionDetector::State {
  motion::Pipeline pipeline;
  labeling::ComponentFinder finder;
  motion::FrameLender lender;
};

MotionDetector::MotionDetector(const Device& device, FrameFormat format,
                               const MotionParameters& parameters)
    : state_(std::make_unique<State>(State{{device, format, parameters},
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
