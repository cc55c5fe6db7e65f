#include <limits>

#include <bifovea/internal/host_input.hpp>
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

  /// The two images are the same one, or lie apart.
  void fill(Queue& queue, const Image<std::int16_t>& disparity,
            const Image<std::int16_t>& filled) const {
    const Size size = bridged.size();
    detail::require_size("the disparity image", disparity.size(), size);
    detail::require_size("the filled image", filled.size(), size);
    const bool in_place = detail::overlap(disparity.region(), filled.region());
    const auto turn = turns.take(queue);
    const Grid rows{1, size.height};
    queue.launch(bridge, rows, disparity, size.width, invalid, bridged);
    queue.launch(smooth, rows, disparity, bridged, size, invalid, invalid + disparity_scale,
                 static_cast<int>(in_place), filled);
  }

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
  state_->fill(queue, disparity, disparity);
}

void DisparityFiller::run(Queue& queue, const Image<std::int16_t>& disparity,
                          const Image<std::int16_t>& filled) {
  if (detail::overlap(disparity.region(), filled.region())) {
    throw ParameterError("the disparity image and the filled image overlap");
  }
  state_->fill(queue, disparity, filled);
}

HostImage<std::int16_t> DisparityFiller::run(Queue& queue, HostView<const std::int16_t> disparity) {
  State& state = *state_;
  detail::require_size("the disparity image", disparity.size(), state.bridged.size());
  if (!state.host) state.host.emplace(state.device, disparity.size());
  // Pixels that cannot be lent go to the image of the result, and are filled there.
  const auto input = detail::lend(queue, disparity, state.host);
  state.fill(queue, input.image(), state.host->image());
  return state.host->download(queue);
}

}  // namespace bifovea
