#include <bifovea/internal/host_input.hpp>
#include <bifovea/internal/queue_turns.hpp>

#include "imaging/filter_stages.hpp"

namespace bifovea {

struct Filter::State {
  Device device;
  Size size;
  std::unique_ptr<imaging::FilterStages> stages;
  std::optional<SharedImage<std::uint8_t>> host_input;
  std::optional<SharedImage<std::uint8_t>> host_output;
  detail::QueueTurns turns = {};
};

Filter::Filter(const Device& device, Size size, std::unique_ptr<imaging::FilterStages> stages)
    : state_(std::make_unique<State>(
          State{device, detail::checked_image_size(size), std::move(stages), {}, {}})) {}

Filter::Filter(Filter&& other) noexcept = default;
Filter& Filter::operator=(Filter&& other) noexcept = default;
Filter::~Filter() = default;

void Filter::run(Queue& queue, const Image<std::uint8_t>& input,
                 const Image<std::uint8_t>& output) {
  detail::require_size("the input", input.size(), state_->size);
  detail::require_size("the output", output.size(), state_->size);
  if (detail::overlap(input.region(), output.region())) {
    throw ParameterError("the input and the output of a filter overlap");
  }
  const auto turn = state_->turns.take(queue);
  state_->stages->run(queue, input, output);
}

HostImage<std::uint8_t> Filter::run(Queue& queue, HostView<const std::uint8_t> input) {
  State& state = *state_;
  detail::require_size("the host image", input.size(), state.size);
  if (!state.host_output) state.host_output.emplace(state.device, state.size);
  const auto lent = detail::lend(queue, input, state.host_input);
  run(queue, lent.image(), state.host_output->image());
  return state.host_output->download(queue);
}

}  // namespace bifovea
