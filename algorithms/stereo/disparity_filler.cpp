#include <limits>

#include <bifovea/internal/queue_turns.hpp>
#include <bifovea/stereo.hpp>

#include "core/variants/shapes.hpp"

namespace bifovea {

struct DisparityFiller::State {
  State(const Device& on, Size size, int no_value)
      : device(on),
        invalid(no_value),
        bridged(device, size),
        program(Program::built_in(
            device, "stereo/fill.cl",
            {{"GROUP_SIZE", tuning::plain_group_size}, {"MOST_WORDS", max_image_side / 32}})),
        bridge(program.kernel("bridge_gaps")),
        smooth(program.kernel("smooth_bridges")) {}

  Device device;
  int invalid;
  Image<std::int16_t> bridged;
  Program program;
  Kernel bridge;
  Kernel smooth;
  std::optional<SharedImage<std::int16_t>> host;
  detail::QueueTurns turns = {};
};

DisparityFiller::DisparityFiller(const Device& device, Size size, std::int16_t invalid) {
  detail::require_range("the invalid value", invalid, std::numeric_limits<std::int16_t>::min(),
                        std::numeric_limits<std::int16_t>::max() - disparity_scale);
  state_ = std::make_unique<State>(device, size, invalid);
}

DisparityFiller::DisparityFiller(DisparityFiller&& other) noexcept = default;
DisparityFiller& DisparityFiller::operator=(DisparityFiller&& other) noexcept = default;
DisparityFiller::~DisparityFiller() = default;

void DisparityFiller::run(Queue& queue, const Image<std::int16_t>& disparity) {
  const State& state = *state_;
  const Size size = state.bridged.size();
  detail::require_size("the disparity image", disparity.size(), size);
  const auto turn = state.turns.take(queue);
  const Grid rows{1, size.height};
  queue.launch(state.bridge, rows, disparity, size.width, state.invalid, state.bridged);
  queue.launch(state.smooth, rows, state.bridged, size, state.invalid,
               state.invalid + disparity_scale, disparity);
}

HostImage<std::int16_t> DisparityFiller::run(Queue& queue, HostView<const std::int16_t> disparity) {
  State& state = *state_;
  detail::require_size("the disparity image", disparity.size(), state.bridged.size());
  if (!state.host) state.host.emplace(state.device, disparity.size());
  state.host->upload(queue, disparity);
  run(queue, state.host->image());
  return state.host->download(queue);
}

}  // namespace bifovea
