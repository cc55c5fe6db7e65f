#include <limits>

#include <bifovea/internal/host_input.hpp>
#include <bifovea/internal/queue_turns.hpp>

#include "labeling/component_finder.hpp"

namespace bifovea {

struct Labeler::State {
  Device device;
  Size size;
  labeling::ComponentFinder finder;
  std::optional<SharedImage<std::uint8_t>> host_mask;
  std::optional<SharedImage<std::int32_t>> host_labels;
  detail::QueueTurns turns = {};
};

Labeler::Labeler(const Device& device, Size size, const LabelParameters& parameters)
    : state_(std::make_unique<State>(State{device, size, {device, size, parameters}, {}, {}})) {}

Labeler::Labeler(Labeler&& other) noexcept = default;
Labeler& Labeler::operator=(Labeler&& other) noexcept = default;
Labeler::~Labeler() = default;

void Labeler::run(Queue& queue, const Image<std::uint8_t>& mask,
                  const Image<std::int32_t>& labels) {
  detail::require_size("the mask", mask.size(), state_->size);
  detail::require_size("the image of labels", labels.size(), state_->size);
  const auto turn = state_->turns.take(queue);
  state_->finder.run(queue, mask, &labels);
}

void Labeler::run(Queue& queue, const Image<std::uint8_t>& mask) {
  detail::require_size("the mask", mask.size(), state_->size);
  const auto turn = state_->turns.take(queue);
  state_->finder.run(queue, mask, nullptr);
}

std::vector<Component> Labeler::components(Queue& queue) {
  const auto turn = state_->turns.take(queue);
  return state_->finder.fetch(queue);
}

Labeling Labeler::run(Queue& queue, HostView<const std::uint8_t> mask) {
  State& state = *state_;
  detail::require_size("the host image", mask.size(), state.size);
  if (!state.host_labels) state.host_labels.emplace(state.device, state.size);
  const auto lent = detail::lend(queue, mask, state.host_mask);
  run(queue, lent.image(), state.host_labels->image());
  return {state.host_labels->download(queue), components(queue)};
}

}  // namespace bifovea
